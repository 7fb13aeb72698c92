import { innerTokens, type MarkdownToken, plainParagraph, type Tokens } from '../../shared/parse-markdown.ts'
import { fenceSpans } from './fence-spans.ts'
import { inlineSpans } from './inline-spans.ts'
import { listMarker } from './list-marker.ts'
import { LINE_END, type MarkdownLook, plain, type Span, spansText, splitLines, styled } from './span.ts'
import { pipeTableLines, tableLines } from './table-lines.ts'

/** A line before it is wrapped. `lead` is a list item's indent and marker, which its later rows hang under. */
export type Row = { lead: string; spans: Span[] }
/** Inside a quote, lists do not hang and tables have no borders. */
export type BlockContext = MarkdownLook & { isQuoted: boolean }

export const QUOTE_BAR: Span[] = [{ text: '▎', style: { dim: true } }, plain(' ')]
/** Blocks that start at the left edge even inside a list item. */
const UNINDENTED = new Set(['code', 'blockquote', 'table', 'hr'])

const row = (spans: Span[]): Row => ({ lead: '', spans })
const BLANK = row([])
const isBlank = ({ lead, spans }: Row): boolean => (lead + spansText(spans)).trim() === ''

export const withoutBlankEnd = (rows: Row[]): Row[] => rows.slice(0, rows.findLastIndex(each => !isBlank(each)) + 1)

/** The flowing text of a block, line ends included. */
function blockSpans(token: MarkdownToken, context: BlockContext): Span[] {
  switch (token.type) {
    case 'heading': {
      const style =
        token.depth === 1 ? ({ bold: true, italic: true, underline: true } as const) : ({ bold: true } as const)
      return [...styled(inlineSpans(token, context), style), LINE_END, LINE_END]
    }
    case 'paragraph':
      return [...inlineSpans(token, context), LINE_END]
    case 'text':
      return [...inlineSpans(token, { ...context, isInItem: true }), LINE_END]
    case 'code':
      return fenceSpans(token, context.theme)
    case 'hr':
      return [plain('---\n')]
    case 'space':
      return [LINE_END]
    default:
      return [plain(token.raw)]
  }
}

/** A quote's own rows, in italics and without its bar. */
export const quotedRows = (quote: Tokens.Blockquote, look: MarkdownLook): Row[] =>
  blockRows(innerTokens(quote), { ...look, isQuoted: true }).map(({ lead, spans }) =>
    row(styled([plain(lead), ...spans], { italic: true })),
  )

/** `- 2024.` is a year, though Markdown reads it as an inner list with one empty item. */
const isBareNumbers = (token: MarkdownToken): boolean =>
  token.type === 'list' && token.ordered && token.items.every(item => item.text.trim() === '')

function itemRows(item: Tokens.ListItem, lead: string, depth: number, context: BlockContext): Row[] {
  const indent = ' '.repeat(lead.length)
  const checkbox = item.task ? [plain(item.checked ? '[x] ' : '[ ] ')] : []
  const tokens = innerTokens(item).flatMap(token =>
    isBareNumbers(token) ? plainParagraph(token.raw.trimEnd()) : [token],
  )
  const startsWithText = tokens[0] !== undefined && tokens[0].type !== 'list' && !UNINDENTED.has(tokens[0].type)
  const rows = tokens.flatMap(token => {
    if (token.type === 'list') return listRows(token, indent, depth + 1, context)
    const own = blockRows([token], context)
    return UNINDENTED.has(token.type)
      ? own
      : own.map(({ spans }) => (spans.length > 0 ? { lead: indent, spans } : BLANK))
  })
  const first = startsWithText ? rows.shift() : undefined
  return [{ lead, spans: [...checkbox, ...(first?.spans ?? [])] }, ...rows]
}

function listRows(list: Tokens.List, indent: string, depth: number, context: BlockContext): Row[] {
  const rows = list.items.flatMap((item, index) =>
    itemRows(item, indent + listMarker(list, index, depth), depth, context),
  )
  if (context.isQuoted || depth > 0) return rows
  // Here a blank row is a margin above what follows: two do not add up, and the last has nothing to stand over.
  return withoutBlankEnd(rows.filter((each, index) => each !== BLANK || rows[index - 1] !== BLANK))
}

function tokenRows(token: MarkdownToken, context: BlockContext): Row[] {
  switch (token.type) {
    case 'list':
      return listRows(token, '', 0, context)
    case 'blockquote':
      return withoutBlankEnd(quotedRows(token, context)).map(inner =>
        isBlank(inner) ? BLANK : row([...QUOTE_BAR, ...inner.spans]),
      )
    case 'table':
      return [...(context.isQuoted ? pipeTableLines : tableLines)(token, context).map(row), BLANK]
    default:
      return splitLines(blockSpans(token, context)).map(row)
  }
}

export const blockRows = (tokens: readonly MarkdownToken[], context: BlockContext): Row[] =>
  tokens.flatMap(token => tokenRows(token, context))
