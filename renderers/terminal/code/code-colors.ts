import type { Theme } from '../../../engine/protocol/surface.ts'
import type { CodeToken } from '../../shared/code/code-tokens.ts'
import { type TokenKind, tokenKind } from '../../shared/code/token-kind.ts'

type CodeColors = Record<TokenKind, string | undefined>

const DARK: CodeColors = {
  plain: '#f8f8f2',
  keyword: '#ff7daa',
  declaration: '#66d9ef',
  name: '#a6e22e',
  parameter: '#fd971f',
  string: '#e6db74',
  number: '#c896ff',
  comment: '#afaa91',
}

const LIGHT: CodeColors = {
  plain: '#333333',
  keyword: '#a71d5d',
  declaration: '#a71d5d',
  name: '#00729e',
  parameter: '#00729e',
  string: '#182d91',
  number: '#00729e',
  comment: '#656765',
}

/** `filled` is for a site with any background of its own, and for the changed rows of a diff. */
const CODE_COLORS = {
  dark: {
    filled: DARK,
    bare: { ...DARK, plain: undefined, keyword: '#fa4687', number: '#be84ff', comment: '#999580' },
  },
  light: { filled: LIGHT, bare: { ...LIGHT, plain: undefined } },
}

/** The light theme tells apart some scopes that the dark one does not. */
const LIGHT_SCOPES: [RegExp, string | undefined][] = [
  [/^title\.class/, undefined],
  [/^title/, '#725da3'],
  [/^(variable|property)/, '#00729e'],
]

export const DIFF_COLORS = {
  dark: {
    '-': { row: '#3d0100', word: '#5c0200', gutter: '#e17373' },
    '+': { row: '#022800', word: '#044700', gutter: '#78e178' },
  },
  light: {
    '-': { row: '#ffdcdc', word: '#ffc7c7', gutter: '#b91423' },
    '+': { row: '#dcffdc', word: '#b2ffb2', gutter: '#146e2d' },
  },
}

export type CodeLook = { theme: Theme; isFilled: boolean }

const colorsFor = ({ theme, isFilled }: CodeLook): CodeColors => CODE_COLORS[theme][isFilled ? 'filled' : 'bare']

export const plainColor = (look: CodeLook): string | undefined => colorsFor(look).plain

export function tokenColor(token: CodeToken, look: CodeLook): string | undefined {
  const scope = token.scopes.at(-1) ?? ''
  const special = look.theme === 'light' ? LIGHT_SCOPES.find(([pattern]) => pattern.test(scope)) : undefined
  return special ? (special[1] ?? plainColor(look)) : colorsFor(look)[tokenKind(token)]
}
