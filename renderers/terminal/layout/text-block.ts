import type { TextProps, TextWrap } from '../../../engine/protocol/tree.ts'
import { type Glyph, glyphsWidth, splitRows, toGlyphs } from '../text/glyphs.ts'
import { type Cut, ELLIPSIS, head, truncateGlyphs } from '../text/truncate.ts'
import { wrapGlyphs, wrapRanges } from '../text/wrap.ts'
import { type Block, type GlyphRow, leaf, listedRows, type Pen, PLAIN_PEN, type Rows } from './block.ts'
import type { Pair } from './flex-style.ts'

export type Span = { text: string; style: Pen }
export type TextFlow = Pick<TextProps, 'wrap' | 'maxLines'>

const CUTS: Record<TextWrap, Cut | undefined> = {
  wrap: undefined,
  clip: 'end',
  end: 'end',
  truncate: 'end',
  'truncate-end': 'end',
  middle: 'middle',
  'truncate-middle': 'middle',
  'truncate-start': 'start',
}

const sizeOf = (widths: readonly number[]): Pair => [widths.reduce((a, b) => Math.max(a, b), 0), widths.length]

/** Wraps to `maxLines` rows. The last is filled from what is left of its line, whole words or not. */
function clampRows(glyphs: Glyph<Pen>[], columns: number, maxLines: number): GlyphRow[] {
  const ranges = wrapRanges(glyphs, columns)
  const rows = ranges.slice(0, maxLines).map(({ start, end }) => glyphs.slice(start, end))
  const last = ranges[maxLines - 1]
  if (!last || ranges.length === maxLines) return rows
  const [rest = []] = splitRows(glyphs.slice(last.start, last.start + columns + 1))
  const kept = head(rest, columns - 1)
  while (kept.at(-1)?.text === ' ') kept.pop()
  rows[maxLines - 1] = [...kept, { text: ELLIPSIS, width: 1, style: PLAIN_PEN }]
  return rows
}

function fitRows(glyphs: Glyph<Pen>[], columns: number, { wrap = 'wrap', maxLines }: TextFlow): GlyphRow[] {
  const cut = CUTS[wrap]
  if (maxLines !== undefined && (cut === undefined || (cut === 'end' && wrap !== 'clip'))) {
    return clampRows(glyphs, columns, maxLines)
  }
  if (cut === undefined) return wrapGlyphs(glyphs, columns)
  const lines = splitRows(glyphs)
  if (lines.every(line => glyphsWidth(line) <= columns)) return lines
  if (cut === 'end') return lines.map(line => truncateGlyphs(line, columns, cut, PLAIN_PEN))
  // Against the declarations, these two cut the whole text as one line, line ends and all.
  return splitRows(truncateGlyphs(glyphs, columns, cut, PLAIN_PEN))
}

function shownShare(glyphs: GlyphRow, rows: readonly GlyphRow[]): number | undefined {
  const isInk = ({ text }: Glyph<Pen>): boolean => text !== ' ' && text !== '\n'
  const shown = new Set(rows.flat())
  const ink = glyphs.filter(isInk)
  const count = ink.filter(glyph => shown.has(glyph)).length
  return count < ink.length ? count / ink.length : undefined
}

/** A paragraph, which wraps or is cut to the width it gets. */
export function textBlock(spans: readonly Span[], flow: TextFlow = {}): Block {
  const glyphs = toGlyphs(spans)
  const isPlain = CUTS[flow.wrap ?? 'wrap'] === undefined && flow.maxLines === undefined
  const natural = glyphs.length === 0 ? sizeOf([]) : sizeOf(wrapRanges(glyphs, Infinity).map(range => range.width))
  const isWhole = (columns: number): boolean => natural[0] <= columns && natural[1] <= (flow.maxLines ?? Infinity)
  let sizes: Map<number, Pair> | undefined
  let drawn: { columns: number; rows: Rows } | undefined

  const measure = (columns: number): Pair => {
    if (isWhole(columns)) return natural
    let size = (sizes ??= new Map()).get(columns)
    if (size) return size
    const room = Math.max(columns, 1)
    size = sizeOf(
      isPlain ? wrapRanges(glyphs, room).map(range => range.width) : fitRows(glyphs, room, flow).map(glyphsWidth),
    )
    sizes.set(columns, size)
    return size
  }

  const rows = (columns: number): Rows => {
    if (drawn?.columns !== columns) {
      const fitted = glyphs.length === 0 ? [] : fitRows(glyphs, Math.max(columns, 1), flow)
      const share = isPlain || isWhole(columns) ? undefined : shownShare(glyphs, fitted)
      drawn = { columns, rows: { ...listedRows(fitted), shownShare: share } }
    }
    return drawn.rows
  }

  return leaf({ kind: 'text', rows, isCut: !isPlain, hasInlines: spans.some(span => span.style.paths) }, measure)
}
