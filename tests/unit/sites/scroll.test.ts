import fc from 'fast-check'
import { expect, test } from 'vitest'
import { clampOffset, offsetShowing, scrollWindow } from '../../../engine/sites/scroll.ts'

const windowOf = (contentRows, rows) => scrollWindow({ contentRows, boxes: [] }, rows)

test('every block shows a row that fits, and nearest does not move for one that shows', () => {
  const rows = fc.integer({ min: 1, max: 200 })
  const blocks = fc.constantFrom('start', 'center', 'end', 'nearest')
  fc.assert(
    fc.property(rows, rows, fc.nat(), fc.nat(), blocks, (contentRows, bodyRows, row, from, block) => {
      const window = windowOf(contentRows, bodyRows)
      const [top, before] = [row % contentRows, clampOffset(from % 200, window)]
      const offset = clampOffset(offsetShowing({ left: 0, top, columns: 1, rows: 1 }, block, before, window), window)
      const shows = at => top >= at && top < at + bodyRows
      expect(shows(offset)).toBe(true)
      if (block === 'nearest' && shows(before)) expect(offset).toBe(before)
    }),
    { seed: 1 },
  )
})

test('a box taller than the window shows its top', () => {
  expect(offsetShowing({ left: 0, top: 20, columns: 1, rows: 15 }, 'end', 0, windowOf(100, 10))).toBe(20)
})

test.each([
  [Number.NaN, 0],
  [-3, 0],
  [2.7, 2],
  [Number.POSITIVE_INFINITY, 90],
])('an offset of %d from a hook lands on %d', (offset, landed) => {
  expect(clampOffset(offset, windowOf(100, 10))).toBe(landed)
})
