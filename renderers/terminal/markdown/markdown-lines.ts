import type { Cell } from '../../../engine/protocol/geometry.ts'
import { keptWith } from '../../../engine/protocol/kept-with.ts'
import type { MarkdownNode } from '../../../engine/protocol/tree.ts'
import type { MarkdownToken } from '../../shared/parse-markdown.ts'
import type { Line } from '../line.ts'
import { type Glyph, glyphsLine, toGlyphs } from '../text/glyphs.ts'
import { wrapGlyphs } from '../text/wrap.ts'
import { themeColor } from '../theme.ts'
import { blockRows, QUOTE_BAR, quotedRows, type Row, withoutBlankEnd } from './block-rows.ts'
import { type Ink, type MarkdownLook, plain, type Span, styled } from './span.ts'
import { terminalTokens } from './terminal-tokens.ts'

type MarkdownProps = MarkdownNode['props']
type Glyphs = Glyph<Ink>[]
/** A line that is ready for any width: `first` starts its first row, and `rest` the others. */
type Paragraph = { first: Glyphs; rest: Glyphs; glyphs: Glyphs }

const GAP: Paragraph = { first: [], rest: [], glyphs: [] }

/** A table or a quote stands by itself. The blocks between them flow together. */
function sections(tokens: MarkdownToken[]): MarkdownToken[][] {
  const standsAlone = (token?: MarkdownToken): boolean => token?.type === 'table' || token?.type === 'blockquote'
  const found: MarkdownToken[][] = []
  tokens.forEach((token, index) => {
    if (index === 0 || standsAlone(token) || standsAlone(tokens[index - 1])) found.push([token])
    else found.at(-1)?.push(token)
  })
  return found
}

function trimmed(rows: Row[]): Row[] {
  const start = rows.findIndex(({ lead, spans }) => lead !== '' || spans.some(span => span.text !== ''))
  const kept = withoutBlankEnd(rows.slice(Math.max(start, 0)))
  const last = kept.pop()
  if (!last) return []
  const glyphs = toGlyphs(last.spans)
  return [...kept, { ...last, spans: glyphs.slice(0, glyphs.findLastIndex(glyph => glyph.text !== ' ') + 1) }]
}

function paragraphs({ text, dimColor }: MarkdownProps, look: MarkdownLook): Paragraph[] {
  const base: Ink = dimColor ? { fg: themeColor('inactive', look.theme) } : {}
  const glyphsOf = (spans: Span[]): Glyphs => toGlyphs(styled(spans, base))
  const bar = toGlyphs(QUOTE_BAR)
  const drawn = sections(terminalTokens(text)).flatMap(tokens => {
    const [opener] = tokens
    if (opener?.type === 'blockquote') {
      return [
        trimmed(quotedRows(opener, look)).map(({ spans }) => ({ first: bar, rest: bar, glyphs: glyphsOf(spans) })),
      ]
    }
    const section = trimmed(blockRows(tokens, { ...look, isQuoted: false })).map(({ lead, spans }) => ({
      first: glyphsOf([plain(lead)]),
      rest: glyphsOf([plain(' '.repeat(lead.length))]),
      // `dimColor` does not reach a table that stands by itself.
      glyphs: opener?.type === 'table' ? toGlyphs(spans) : glyphsOf(spans),
    }))
    return section.length > 0 ? [section] : []
  })
  return drawn.flatMap((section, index) => (index > 0 ? [GAP, ...section] : section))
}

/** Layout asks for several widths of one element, and parsing is the slow part. */
const parsingOf = keptWith<MarkdownProps, { key?: string; paragraphs: Paragraph[] }>(() => ({ paragraphs: [] }))

function glyphRows(
  props: MarkdownProps,
  columns: number,
  { theme, terminalColumns, hyperlinks }: MarkdownLook,
): Glyphs[] {
  const key = `${theme} ${terminalColumns} ${hyperlinks}`
  const found = parsingOf(props)
  if (found.key !== key)
    Object.assign(found, { key, paragraphs: paragraphs(props, { theme, terminalColumns, hyperlinks }) })
  return found.paragraphs.flatMap(({ first, rest, glyphs }) => {
    const room = columns - first.length
    // Text that is left no room at all is not wrapped.
    const rows = room > 0 ? wrapGlyphs(glyphs, room) : [glyphs]
    return rows.map((row, index) => [...(index === 0 ? first : rest), ...row])
  })
}

/** The rows of a Markdown element that has `columns` cells of room. */
export const markdownLines = (props: MarkdownProps, columns: number, look: MarkdownLook): Line[] =>
  glyphRows(props, columns, look).map(glyphsLine)

/** The target of the link in a cell, counted from the element's top left. */
export function markdownLinkAt(
  props: MarkdownProps,
  columns: number,
  look: MarkdownLook,
  cell: Cell,
): string | undefined {
  let end = 0
  return glyphRows(props, columns, look)[cell.row]?.find(glyph => (end += glyph.width) > cell.column)?.style.href
}
