import type { Theme } from '../../../engine/protocol/surface.ts'
import { type ScopeNode, scopeTree } from '../../shared/code/code-tokens.ts'
import { grammarNamed } from '../../shared/code/grammar-index.ts'
import type { Tokens } from '../../shared/parse-markdown.ts'
import type { RunStyle } from '../line.ts'
import { themeColor } from '../theme.ts'
import { LINE_END, paletteBlue, plain, type Span } from './span.ts'

const RED = { fg: 'ansi:1' }
const GREEN = { fg: 'ansi:2' }
const YELLOW = { fg: 'ansi:3' }
const CYAN = { fg: 'ansi:6' }
const GREY = { fg: 'ansi:8' }

/** A reset also ends the italics of a quote round the block. */
const RESET: RunStyle = { italic: undefined }

/** A scope takes the entry of its longest listed prefix. One with no entry leaves the style as it is. */
function scopeStyles(theme: Theme): Record<string, RunStyle | 'reset' | undefined> {
  const blue = { fg: paletteBlue(theme) }
  return {
    keyword: blue,
    literal: blue,
    class: blue,
    name: blue,
    'title.class': blue,
    string: RED,
    regexp: RED,
    deletion: RED,
    number: GREEN,
    comment: GREEN,
    doctag: GREEN,
    addition: GREEN,
    function: YELLOW,
    'title.function': YELLOW,
    built_in: CYAN,
    attr: CYAN,
    type: { ...CYAN, dim: true },
    meta: GREY,
    tag: GREY,
    emphasis: { italic: true },
    strong: { bold: true },
    link: { underline: true },
    subst: 'reset',
    symbol: 'reset',
    title: 'reset',
    params: 'reset',
    variable: 'reset',
    attribute: 'reset',
    section: 'reset',
    bullet: 'reset',
    code: 'reset',
    quote: 'reset',
  }
}

/**
 * Claude Code nests escape sequences here, and a reset does not restore what was outside it: in `"a ${b} c"` the
 * string stays plain after `${b}`, until a colour or a line ends. So this follows the terminal's state, not the tree.
 */
function highlight(root: ScopeNode, theme: Theme): Span[] {
  const styles = scopeStyles(theme)
  const styleOf = (scope: string): RunStyle | 'reset' | undefined =>
    styles[scope] ?? (scope.includes('.') ? styleOf(scope.slice(0, scope.lastIndexOf('.'))) : undefined)
  const spans: Span[] = []
  let shown: RunStyle = {}

  /** `reopened` is the style after a line end, and `enclosing` the one that the end of an inner scope restores. */
  const visit = (node: ScopeNode, reopened: RunStyle, enclosing: RunStyle): void => {
    if (typeof node === 'string') {
      node.split('\n').forEach((text, index) => {
        if (index > 0) shown = reopened
        spans.push({ text: index > 0 ? `\n${text}` : text, style: shown })
      })
      return
    }
    const style = styleOf(node.scope ?? '')
    if (style === 'reset') {
      shown = RESET
      for (const child of node.children) visit(child, {}, enclosing)
      shown = RESET
      return
    }
    shown = { ...shown, ...style }
    for (const child of node.children) visit(child, { ...reopened, ...style }, { ...enclosing, ...style })
    const isClosed = (key: string): boolean => key in (style ?? {})
    shown = Object.fromEntries([
      ...Object.entries(shown).filter(([key]) => !isClosed(key)),
      ...Object.entries(enclosing).filter(([key]) => isClosed(key)),
    ])
  }
  visit(root, {}, {})
  return spans
}

/** A code block, with its line end. An info string that is more than a known language is shown above it. */
export function fenceSpans({ text, lang, codeBlockStyle }: Tokens.Code, theme: Theme): Span[] {
  if (codeBlockStyle === 'indented') return [plain(text), LINE_END]
  if (!lang) return [{ text, style: { fg: themeColor('permission', theme) } }, LINE_END]
  const label = grammarNamed(lang) ? [] : [{ text: `${lang}\n`, style: { fg: themeColor('inactive', theme) } }]
  const grammar = grammarNamed(lang) ?? grammarNamed(/^[\w.+#-]*/.exec(lang)?.[0] ?? '')
  return [...label, ...highlight(scopeTree(text, grammar), theme), LINE_END]
}
