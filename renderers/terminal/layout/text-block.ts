import type { TextWrap } from '../../../engine/protocol/tree.ts'
import { PLAIN_ASCII } from '../text/cell-width.ts'
import { type Glyph, glyphsWidth, sourceGlyph, splitRows, toGlyphs } from '../text/glyphs.ts'
import { type Cut, ELLIPSIS, head, truncateGlyphs } from '../text/truncate.ts'
import { wrapGlyphs, wrapRanges } from '../text/wrap.ts'
import type { RunStyle } from '../line.ts'
import { type Block, fixedPen, type GlyphRow, leaf, listedRows, type Pen, PLAIN_PEN, type Rows } from './block.ts'
import { type Pair, X, Y } from './flex-style.ts'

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

const runsOf = (spans: readonly Span[]): GlyphRow =>
  spans.filter(({ text }) => text !== '').map(({ text, style }) => ({ text, width: text.length, style }))

/** Text that wraps or is cut to the width it gets. Plain ASCII that fits its row never becomes glyphs. */
class Paragraph {
  readonly kind = 'text'
  readonly isCut: boolean
  readonly hasInlines: boolean
  readonly #spans: readonly Span[]
  readonly #flow: TextFlow
  readonly #isAscii: boolean
  readonly #natural: Pair
  #shaped: Glyph<Pen>[] | undefined
  #sizes: Map<number, Pair> | undefined
  #drawn: { columns: number; rows: Rows } | undefined

  constructor(spans: readonly Span[], flow: TextFlow) {
    this.#spans = spans
    this.#flow = flow
    this.isCut = CUTS[flow.wrap ?? 'wrap'] !== undefined || (flow.maxLines ?? flow.window) !== undefined
    this.hasInlines = spans.some(span => span.style.paths)
    this.#isAscii = spans.every(({ text }) => PLAIN_ASCII.test(text))
    this.#natural = this.#measureUnbounded()
  }

  get #glyphs(): Glyph<Pen>[] {
    return (this.#shaped ??= toGlyphs(this.#spans, sourceGlyph))
  }

  #measureUnbounded(): Pair {
    if (!this.#isAscii) return sizeOf(this.#glyphs.length === 0 ? [] : splitRows(this.#glyphs).map(glyphsWidth))
    const length = this.#spans.reduce((sum, { text }) => sum + text.length, 0)
    return [length, Math.min(length, 1)]
  }

  #isWhole(columns: number): boolean {
    return this.#natural[X] <= columns && this.#natural[Y] <= (this.#flow.maxLines ?? this.#flow.window ?? Infinity)
  }

  measure(columns: number): Pair {
    if (this.#isWhole(columns)) return this.#natural
    let size = (this.#sizes ??= new Map()).get(columns)
    if (size) return size
    size = sizeOf(
      this.isCut
        ? fitRows(this.#glyphs, columns, this.#flow).map(glyphsWidth)
        : wrapRanges(this.#glyphs, columns).map(range => range.width),
    )
    this.#sizes.set(columns, size)
    return size
  }

  rows(columns: number): Rows {
    const isWhole = this.#isWhole(columns)
    if (isWhole && this.#natural[Y] === 1 && this.#natural[X] > 0) {
      return this.#isAscii ? { count: 1, at: () => runsOf(this.#spans), areRuns: true } : listedRows([this.#glyphs])
    }
    if (this.#drawn?.columns !== columns) {
      const fitted = fitRows(this.#glyphs, columns, this.#flow)
      const share = this.isCut && !isWhole ? shownShare(this.#glyphs, fitted) : undefined
      this.#drawn = { columns, rows: { ...listedRows(fitted), shownShare: share } }
    }
    return this.#drawn.rows
  }
}

export const textBlock = (spans: readonly Span[], flow: TextFlow = {}): Block => leaf(new Paragraph(spans, flow))
