import type { TextWrap } from '../../../engine/protocol/tree.ts'
import { PLAIN_ASCII } from '../text/cell-width.ts'
import { type Glyph, glyphsWidth, sourceGlyph, splitRows, toGlyphs } from '../text/glyphs.ts'
import { type Cut, ELLIPSIS, head, truncateGlyphs } from '../text/truncate.ts'
import { wrapGlyphs, wrapRanges } from '../text/wrap.ts'
import type { RunStyle } from '../line.ts'
import { type Block, fixedPen, type GlyphRow, leaf, listedRows, type Pen, PLAIN_PEN, type Rows } from './block.ts'
import type { Pair } from './flex-style.ts'

export type Span = { text: string; style: Pen }
export const styledSpan = (text: string, style: RunStyle = {}): Span => ({ text, style: fixedPen(style) })

export type TextFlow = {
  /** `field` is how an Input and a Select cut their text. */
  wrap?: TextWrap | 'field'
  maxLines?: number
  /** Rows past this many are dropped with no ellipsis. */
  window?: number
}

const CUTS: Record<TextWrap | 'field', Cut | undefined> = {
  field: 'end',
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

const isInk = ({ text }: Glyph<Pen>): boolean => text !== ' ' && text !== '\n'

/** Wraps to `maxLines` rows, and ends the last in an ellipsis unless only blanks are lost. */
function clampRows(glyphs: Glyph<Pen>[], columns: number, maxLines: number): GlyphRow[] {
  const ranges = wrapRanges(glyphs, columns)
  const rows = ranges.slice(0, maxLines).map(({ start, end }) => glyphs.slice(start, end))
  const last = ranges[maxLines - 1]
  if (!last || glyphs.findLastIndex(isInk) < last.end) return rows
  const kept = head(glyphs.slice(last.start, last.end), columns - 1)
  while (kept.at(-1)?.text === ' ') kept.pop()
  const style = glyphs[last.start + kept.length]?.style ?? PLAIN_PEN
  return rows.with(-1, columns < 1 ? [] : [...kept, { text: ELLIPSIS, width: 1, style }])
}

function breakRows(glyphs: Glyph<Pen>[], columns: number, { wrap = 'wrap', maxLines }: TextFlow): GlyphRow[] {
  const cut = CUTS[wrap]
  if (maxLines !== undefined && (cut === undefined || (cut === 'end' && wrap !== 'clip'))) {
    return clampRows(glyphs, columns, maxLines)
  }
  if (cut === undefined) return wrapGlyphs(glyphs, columns)
  const lines = splitRows(glyphs)
  if (cut === 'end' && wrap !== 'field') return lines.map(line => truncateGlyphs(line, columns, cut))
  if (lines.every(line => glyphsWidth(line) <= columns)) return lines
  // Against the declarations, the other modes cut the whole text as one line, line ends and all.
  return splitRows(truncateGlyphs(glyphs, columns, cut))
}

/** A text with nothing left of it takes no row. */
function fitRows(glyphs: Glyph<Pen>[], columns: number, flow: TextFlow): GlyphRow[] {
  const rows = breakRows(glyphs, columns, flow).slice(0, flow.window)
  return rows.length === 1 && rows[0]?.length === 0 ? [] : rows
}

function shownShare(glyphs: GlyphRow, rows: readonly GlyphRow[]): number | undefined {
  const shown = new Set(rows.flat())
  const ink = glyphs.filter(isInk)
  const count = ink.filter(glyph => shown.has(glyph)).length
  return count < ink.length ? count / ink.length : undefined
}

/** Plain ASCII is measured by its length, so the rows of a long list that are out of view never become glyphs. */
function naturalSize(spans: readonly Span[], glyphs: () => Glyph<Pen>[]): Pair {
  if (!spans.every(({ text }) => PLAIN_ASCII.test(text))) {
    return sizeOf(glyphs().length === 0 ? [] : splitRows(glyphs()).map(glyphsWidth))
  }
  const length = spans.reduce((sum, { text }) => sum + text.length, 0)
  return [length, Math.min(length, 1)]
}

/** A paragraph, which wraps or is cut to the width it gets. */
export function textBlock(spans: readonly Span[], flow: TextFlow = {}): Block {
  let shaped: Glyph<Pen>[] | undefined
  const glyphs = (): Glyph<Pen>[] => (shaped ??= toGlyphs(spans, sourceGlyph))
  const isPlain = CUTS[flow.wrap ?? 'wrap'] === undefined && (flow.maxLines ?? flow.window) === undefined
  const natural = naturalSize(spans, glyphs)
  const isWhole = (columns: number): boolean =>
    natural[0] <= columns && natural[1] <= (flow.maxLines ?? flow.window ?? Infinity)
  let sizes: Map<number, Pair> | undefined
  let drawn: { columns: number; rows: Rows } | undefined

  const measure = (columns: number): Pair => {
    if (isWhole(columns)) return natural
    let size = (sizes ??= new Map()).get(columns)
    if (size) return size

    size = sizeOf(
      isPlain
        ? wrapRanges(glyphs(), columns).map(range => range.width)
        : fitRows(glyphs(), columns, flow).map(glyphsWidth),
    )
    sizes.set(columns, size)
    return size
  }

  const rows = (columns: number): Rows => {
    if (drawn?.columns !== columns) {
      const isOneRow = natural[1] === 1 && natural[0] > 0 && isWhole(columns)
      const fitted = isOneRow ? [glyphs()] : fitRows(glyphs(), columns, flow)
      const share = isPlain || isWhole(columns) ? undefined : shownShare(glyphs(), fitted)
      drawn = { columns, rows: { ...listedRows(fitted), shownShare: share } }
    }
    return drawn.rows
  }

  return leaf({ kind: 'text', rows, isCut: !isPlain, hasInlines: spans.some(span => span.style.paths) }, measure)
}
