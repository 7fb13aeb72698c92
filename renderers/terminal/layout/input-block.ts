import type { NodePath } from '../../../engine/protocol/node-path.ts'
import type { InputNode } from '../../../engine/protocol/tree.ts'
import type { RunStyle } from '../line.ts'
import { cellWidth, graphemes } from '../text/cell-width.ts'
import { sourceGlyph, toGlyphs } from '../text/glyphs.ts'
import { wrapRanges } from '../text/wrap.ts'
import { themeColor } from '../theme.ts'
import { type Block, block, type BuildContext, group } from './block.ts'
import { flexStyle } from './flex-style.ts'
import { type Span, styledSpan, textBlock } from './text-block.ts'

type Typing = { text: string; cursor: number; columns: number; maxRows: number }

const NEW_LINE_HINT = ' · \\⏎ new line'

/** The rows around the cursor. The last column is kept for a cursor at the end of a row. */
function typedSpans({ text, cursor, columns, maxRows }: Typing, ink: RunStyle): Span[] {
  const before = toGlyphs([styledSpan(text.slice(0, cursor), ink)], sourceGlyph).length
  const glyphs = toGlyphs([styledSpan(text, ink)], sourceGlyph)
  const ranges = wrapRanges(glyphs, Math.max(columns - 1, 1))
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

  const inputRow = (labelStyle: RunStyle, ...rest: Block[]): Block =>
    block(flexStyle({ flexShrink: 0, height: rows > 1 ? rows : undefined }), { kind: 'group', isClipping: rows > 1 }, [
      group({ flexShrink: 0 }, [textBlock([styledSpan(label, labelStyle)])]),
      ...rest,
    ])

  if (context.attention.ring !== path) {
    return inputRow(ink, textBlock([text === '' ? styledSpan(placeholder, grey) : styledSpan(text, ink)], flow))
  }

  const room = context.fieldColumns - cellWidth(label)
  const submitHint = ` ⏎ ${submitLabel}`
  const isRoomy = rows > 1 && cellWidth(label + submitHint + NEW_LINE_HINT) <= context.fieldColumns / 2
  const hint = isRoomy ? submitHint + NEW_LINE_HINT : submitHint
  const growsTo = context.scroll ? Math.ceil(context.rows / 3) : text.length + 1
  const typing = { text, cursor, columns: room - cellWidth(hint), maxRows: rows > 1 ? rows : growsTo }
  const spans = text === '' ? placeholderSpans(placeholder, ink) : typedSpans(typing, ink)
  const typed = textBlock(spans, text === '' ? flow : { wrap: 'truncate-end' })
  return inputRow({ ...ink, bold: true }, typed, textBlock([styledSpan(hint, grey)]))
}
