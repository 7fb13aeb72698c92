import type { Rect } from '../../../engine/protocol/geometry.ts'
import { intersect } from '../layout/rects.ts'
import type { Line, RunStyle } from '../line.ts'
import { glyphsLine, lineGlyphs } from '../text/glyphs.ts'

/** The second cell of a wide character has no text. */
type GridCell = { text: string; style: RunStyle }

const BLANK: GridCell = { text: ' ', style: {} }

const OVERHANG: GridCell = { text: ' ', style: { overhang: true } }

/** A rectangle of terminal cells, in which later paint covers earlier paint. */
export class Grid {
  readonly area: Rect
  readonly #rows: (GridCell[] | undefined)[] = []
  readonly #blankRow: GridCell[]

  constructor(columns: number, rows: number) {
    this.area = { left: 0, top: 0, columns, rows }
    this.#blankRow = Array.from({ length: columns }, () => BLANK)
  }

  /** Draws one glyph, if all of it is inside `clip`, which may overhang only the grid's left edge. */
  put(text: string, width: number, style: RunStyle, column: number, row: number, clip: Rect = this.area): void {
    if (row < clip.top || row >= clip.top + clip.rows) return
    if (column < clip.left || column + width > clip.left + clip.columns) return
    const cells = (this.#rows[row] ??= this.#blankRow.slice())
    // What is left of a wide character that is half covered becomes a blank.
    const start = Math.max(column, 0)
    let owner = start
    while (cells[owner]?.text === '') owner--
    if (owner < start) cells.fill(BLANK, owner, start)
    for (let right = column + width; right < cells.length && cells[right]?.text === ''; right++) cells[right] = BLANK
    if (column < 0) return void cells.fill(OVERHANG, 0, column + width)
    cells[column] = { text, style }
    if (width > 1) cells.fill({ text: '', style }, column + 1, column + width)
  }

  writeLine(line: Line, column: number, row: number): void {
    let left = column
    for (const { text, width, style } of lineGlyphs(line)) {
      if (width > 0) this.put(text, width, style, left, row)
      left += width
    }
  }

  fill(rect: Rect, bg: string | undefined): void {
    const { left, top, columns, rows } = intersect(rect, this.area)
    const style = { bg }
    for (let row = top; row < top + rows; row++) {
      for (let column = left; column < left + columns; column++) this.put(' ', 1, style, column, row)
    }
  }

  /** A line for each row, which ends at its last painted cell. */
  lines(): Line[] {
    return Array.from({ length: this.area.rows }, (_, row) => {
      const cells = this.#rows[row] ?? []
      return glyphsLine(cells.slice(0, cells.findLastIndex(cell => cell !== BLANK) + 1))
    })
  }
}
