import type { Rect } from '../../../engine/protocol/geometry.ts'
import { intersect } from '../layout/rects.ts'
import type { Line, RunStyle } from '../line.ts'
import { glyphsLine } from '../text/glyphs.ts'

/** The cells from `left` up to `right`. A narrow stretch has a code unit in each, and any other is one glyph. */
type Stretch = { left: number; right: number; text: string; style: RunStyle; isNarrow: boolean }

const PLAIN: RunStyle = {}
const OVERHANG: RunStyle = { overhang: true }

const narrow = (text: string, style: RunStyle, left: number): Stretch => ({
  left,
  right: left + text.length,
  text,
  style,
  isNarrow: true,
})

/** What is left of a stretch between two columns. Nothing is left of a wide character that is half covered. */
function partOf(stretch: Stretch | undefined, from: number, to: number): Stretch[] {
  if (!stretch?.isNarrow) return []
  const { text, style, left } = stretch
  const start = Math.max(from, left)
  return start < Math.min(to, stretch.right) ? [narrow(text.slice(start - left, to - left), style, start)] : []
}

/** A rectangle of terminal cells, in which later paint covers earlier paint. */
export class Grid {
  readonly area: Rect
  /** Each row's stretches, from left to right. */
  readonly #rows: (Stretch[] | undefined)[] = []

  constructor(columns: number, rows: number) {
    this.area = { left: 0, top: 0, columns, rows }
  }

  /** Draws one glyph, if all of it is inside `clip`, which may overhang only the grid's left edge. */
  put(text: string, width: number, style: RunStyle, column: number, row: number, clip: Rect = this.area): void {
    const right = column + width
    if (row < clip.top || row >= clip.top + clip.rows) return
    if (column < clip.left || right > clip.left + clip.columns || right <= 0) return
    if (column < 0) this.#lay(narrow(' '.repeat(right), OVERHANG, 0), row)
    else this.#lay({ left: column, right, text, style, isNarrow: width === 1 && text.length === 1 }, row)
  }

  /** Draws the part inside `clip` of a text that `isNarrowText`. */
  putNarrow(text: string, style: RunStyle, column: number, row: number, clip: Rect): void {
    if (row < clip.top || row >= clip.top + clip.rows) return
    for (const part of partOf(narrow(text, style, column), clip.left, clip.left + clip.columns)) this.#lay(part, row)
  }

  fill(rect: Rect, bg: string | undefined): void {
    const { left, top, columns, rows } = intersect(rect, this.area)
    const [blanks, style] = [' '.repeat(Math.ceil(columns)), { bg }]
    for (let row = top; row < top + rows; row++) this.putNarrow(blanks, style, left, row, this.area)
  }

  #lay(stretch: Stretch, row: number): void {
    const { left, right } = stretch
    const stretches = (this.#rows[row] ??= [])
    let from = stretches.length
    while (from > 0 && stretches[from - 1]!.right > left) from--
    let to = from
    while (to < stretches.length && stretches[to]!.left < right) to++
    if (from < to) {
      const [first, last] = [stretches[from], stretches[to - 1]]
      stretches.splice(from, to - from, ...partOf(first, 0, left), stretch, ...partOf(last, right, Infinity))
      return
    }
    const before = from > 0 ? stretches[from - 1] : undefined
    if (before?.right === left && before.style === stretch.style && before.isNarrow && stretch.isNarrow) {
      before.text += stretch.text
      before.right = right
    } else stretches.splice(from, 0, stretch)
  }

  /** A line for each row, which ends at its last painted cell. */
  lines(): Line[] {
    return Array.from({ length: this.area.rows }, (_, row) => {
      const whole: Stretch[] = []
      let column = 0
      for (const stretch of this.#rows[row] ?? []) {
        if (stretch.left > column) whole.push(narrow(' '.repeat(stretch.left - column), PLAIN, column))
        whole.push(stretch)
        column = stretch.right
      }
      return glyphsLine(whole)
    })
  }
}
