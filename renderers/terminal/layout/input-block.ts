import type { NodePath } from '../../../engine/protocol/node-path.ts'
import type { InputNode } from '../../../engine/protocol/tree.ts'
import type { RunStyle } from '../line.ts'
import { cellWidth, graphemes } from '../text/cell-width.ts'
import { type Glyph, sourceGlyph, toGlyphs } from '../text/glyphs.ts'
import { type RowRange, wrapRanges } from '../text/wrap.ts'
import { themeColor } from '../theme.ts'
import { Block, type BuildContext, group } from './block.ts'
import { flexStyle } from './flex-style.ts'
import { type Span, styledSpan, textBlock } from './text-block.ts'

/** Each glyph's `style` is its offset in the text. */
type Typed = { glyphs: Glyph<number>[]; ranges: RowRange[] }

const NEW_LINE_HINT = ' · \\⏎ new line'

/** The last column is kept for a cursor at the end of a row. */
function wrapTyped(text: string, columns: number): Typed {
  let end = 0
  const clusters = graphemes(text).map(cluster => ({ text: cluster, style: (end += cluster.length) - cluster.length }))
  const glyphs = toGlyphs(clusters, sourceGlyph)
  return { glyphs, ranges: wrapRanges(glyphs, Math.max(columns - 1, 1)) }
}

/** The rows around the cursor. */
function typedSpans({ glyphs, ranges }: Typed, cursor: number, maxRows: number, ink: RunStyle): Span[] {
  const before = glyphs.findLastIndex(glyph => glyph.style < cursor) + 1
  const cursorRow = ranges.findLastIndex(range => range.start <= before)
  const first = Math.max(Math.min(cursorRow - Math.floor(maxRows / 2), ranges.length - maxRows), 0)

  return ranges.slice(first, first + maxRows).flatMap(({ start, end }, index) => {
    const textOf = (from: number, to: number): string =>
      glyphs.slice(from, to).reduce((all, glyph) => all + glyph.text, '')
    const lineEnd = index > 0 ? '\n' : ''
    if (first + index !== cursorRow) return styledSpan(lineEnd + textOf(start, end).trimEnd(), ink)
    const at = Math.min(before, end)
    return [
      styledSpan(lineEnd + textOf(start, at), ink),
      styledSpan(at < end ? textOf(at, at + 1) : ' ', { ...ink, inverse: true }),
      styledSpan(textOf(at + 1, end).trimEnd(), ink),
    ]
  })
}

function placeholderSpans(placeholder: string, ink: RunStyle): Span[] {
  const [first = ' ', ...rest] = graphemes(placeholder)
  return [styledSpan(first, { ...ink, inverse: true }), styledSpan(rest.join(''), { ...ink, dim: true })]
}

export function inputBlock({ props }: InputNode, path: NodePath, context: BuildContext): Block {
  const { value = '', placeholder = '', submitLabel = 'submit' } = props
  const field = context.fields[path]
  const { text, cursor } = field?.type === 'Input' ? field : { text: value, cursor: value.length }
  const rows = Math.min(props.rows ?? 1, context.rows)
  const ink: RunStyle = context.isFilled ? { fg: themeColor('text', context.theme) } : {}
  const grey = { fg: themeColor('inactive', context.theme) }
  const label = props.label === undefined ? '' : `${props.label}: `
  const flow = rows > 1 ? { window: rows } : { wrap: 'field' as const }

  const inputRow = (labelStyle: RunStyle, rest: Block[], rowStarts?: number[]): Block => {
    const style = flexStyle({ flexShrink: 0, height: rows > 1 ? rows : undefined })
    const labelBlock = group({ flexShrink: 0 }, [textBlock([styledSpan(label, labelStyle)])])
    return new Block(style, { kind: 'group', isClipping: rows > 1, rowStarts }, [labelBlock, ...rest])
  }

  if (context.attention.ring !== path) {
    return inputRow(ink, [textBlock([text === '' ? styledSpan(placeholder, grey) : styledSpan(text, ink)], flow)])
  }

  const room = context.fieldColumns - cellWidth(label)
  const submitHint = ` ⏎ ${submitLabel}`
  const isRoomy = rows > 1 && cellWidth(label + submitHint + NEW_LINE_HINT) <= context.fieldColumns / 2
  const hint = isRoomy ? submitHint + NEW_LINE_HINT : submitHint
  const typed = wrapTyped(text, room - cellWidth(hint))
  const growsTo = context.scroll ? Math.ceil(context.rows / 3) : typed.ranges.length
  const body =
    text === ''
      ? textBlock(placeholderSpans(placeholder, ink), flow)
      : textBlock(typedSpans(typed, cursor, rows > 1 ? rows : growsTo, ink), { wrap: 'truncate-end' })
  const rowStarts = typed.ranges.map(({ start }) => typed.glyphs[start]?.style ?? text.length)
  return inputRow({ ...ink, bold: true }, [body, textBlock([styledSpan(hint, grey)])], rowStarts)
}
