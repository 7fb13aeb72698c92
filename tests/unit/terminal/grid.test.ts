import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Grid } from '../../../renderers/terminal/paint/grid.ts'

const [COLUMNS, ROWS] = [12, 2]
const STYLES = [{}, { bg: 'red' }, { bg: 'blue' }]

const int = (min, max) => fc.integer({ min, max })
const clip = fc
  .tuple(int(0, 4), int(0, 4), int(0, 1))
  .map(([left, right, top]) => ({ left, top, columns: COLUMNS - left - right, rows: ROWS - top }))
const stroke = fc.record({
  text: fc.oneof(fc.constantFrom('日', '本'), fc.string({ unit: fc.constantFrom('a', 'b', 'c'), maxLength: 8 })),
  style: fc.constantFrom(...STYLES),
  column: int(-3, COLUMNS),
  row: int(-1, ROWS),
  clip,
})
const isWide = text => /[日本]/.test(text)

/** The same paint, a cell at a time. Both cells of a wide character hold the one glyph. */
function paintCells(strokes) {
  const rows = Array.from({ length: ROWS }, () => [])
  for (const { text, style, column, row, clip: area } of strokes) {
    if (row < area.top || row >= ROWS) continue
    const width = isWide(text) ? 2 : 1
    for (const [index, character] of Array.from(text).entries()) {
      const left = column + index
      if (left < area.left || left + width > area.left + area.columns) continue
      const covered = rows[row].slice(left, left + width)
      const glyph = { character, bg: style.bg }
      rows[row] = rows[row].map(cell => (covered.includes(cell) ? undefined : cell))
      for (let at = left; at < left + width; at++) rows[row][at] = glyph
    }
  }
  return rows.map(cells =>
    Array.from(cells.slice(0, cells.findLastIndex(Boolean) + 1))
      .filter((cell, at) => !cell || cell !== cells[at - 1])
      .map(cell => cell ?? { character: ' ', bg: undefined }),
  )
}

test('paint by stretches gives the cells that paint by cells gives', () => {
  const property = fc.property(fc.array(stroke, { maxLength: 30, size: 'max' }), strokes => {
    const grid = new Grid(COLUMNS, ROWS)
    for (const { text, style, column, row, clip: area } of strokes) {
      if (isWide(text)) grid.put(text, 2, style, column, row, area)
      else grid.putNarrow(text, style, column, row, area)
    }
    const glyphs = grid
      .lines()
      .map(line => line.flatMap(({ text, bg }) => Array.from(text, character => ({ character, bg }))))
    expect(glyphs).toEqual(paintCells(strokes))
  })
  fc.assert(property, { seed: 7, numRuns: 500 })
})
