import { noAnswer, rowOf } from './program.ts'

const CLASSES = {
  alpha: 'A-Za-z',
  digit: '0-9',
  alnum: 'A-Za-z0-9',
  upper: 'A-Z',
  lower: 'a-z',
  space: ' \\t-\\r',
  blank: ' \\t',
  xdigit: '0-9A-Fa-f',
}
const BRACKETS = String.raw`\[[!^]?\]?(?:\[:\w+:\]|[^\]])*\]`

export const literally = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')

export const bracketSource = (inside: string): string =>
  `[${inside.replace(/\[:(\w+):\]|[\\[\]]/g, (sign, name?: string) => (name ? rowOf(CLASSES, name) : `\\${sign}`))}]`

export function regExpOf(source: string, flags = ''): RegExp {
  try {
    return new RegExp(source, flags)
  } catch {
    return noAnswer()
  }
}

/** A shell pattern as a regular expression's source. `any` is what `*` and `?` may stand for. */
export const globSource = (glob: string, any = '[^]'): string =>
  glob.replace(new RegExp(String.raw`\\[^]|${BRACKETS}|\*+|[^]`, 'g'), part => {
    if (part.startsWith('*')) return `${any}*`
    if (part === '?') return any
    if (part.startsWith('[') && part.length > 2) return bracketSource(part.slice(1, -1).replace(/^!/, '^'))
    return literally(part.replace(/^\\(?=[^])/, ''))
  })

export const matchesGlob = (glob: string, text: string, flags = ''): boolean =>
  regExpOf(`^${globSource(glob)}$`, flags).test(text)

/** A POSIX regular expression, basic or extended, as JavaScript's source. */
export const posixSource = (pattern: string, isExtended: boolean): string =>
  pattern.replace(new RegExp(String.raw`\\[^]|${BRACKETS}|[(){}|+?]`, 'g'), part => {
    if (part.startsWith('[')) return bracketSource(part.slice(1, -1))
    if (/^\\[<>]/.test(part)) return '\\b'
    if (/^\\[a-z]/i.test(part) && !/[wWsSbB]/.test(part)) return noAnswer()
    if (isExtended || !/[(){}|+?]/.test(part)) return part
    return part.length === 1 ? `\\${part}` : part.slice(1)
  })
