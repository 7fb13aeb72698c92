import fc from 'fast-check'
import stringWidth from 'string-width'
import { expect, test } from 'vitest'
import { drawTree, measureTree } from '../../../renderers/terminal/draw-tree.ts'
import { cellWidth, graphemes } from '../../../renderers/terminal/text/cell-width.ts'
import { lineWidth, truncateLine, wrapLine } from '../../../renderers/terminal/text/lines.ts'
import { Box, Column, dock, rowText, Text } from '../../support/terminal.ts'

const check = (...args) => fc.assert(fc.property(...args), { seed: 4, numRuns: 300 })
const int = (min, max) => fc.integer({ min, max })
const some = shape => fc.record(shape, { requiredKeys: [] })

const words = fc.string({ unit: fc.constantFrom('a', 'be', ' ', ' ', '日', '🚀', '👩‍💻', 'e\u0301'), maxLength: 30 })
const size = fc.oneof(
  int(0, 30),
  int(0, 150).map(percent => `${percent}%`),
)
const space = fc.oneof(int(-2, 3), fc.constantFrom('sm', 'xl', 1.5))
const flowProps = {
  flexDirection: fc.constantFrom('row', 'column', 'row-reverse', 'column-reverse'),
  flexWrap: fc.constantFrom('wrap', 'wrap-reverse'),
  justifyContent: fc.constantFrom('center', 'flex-end', 'space-between', 'space-around', 'space-evenly'),
  alignItems: fc.constantFrom('center', 'flex-end'),
  flexGrow: fc.constantFrom(-1, 0.3, 2),
  flexShrink: fc.constantFrom(0, 0.5, 2),
  width: size,
  height: size,
  minWidth: size,
  minHeight: size,
  gap: space,
  padding: space,
  margin: space,
  top: int(-3, 3),
  right: int(-3, 3),
  borderStyle: fc.constant('single'),
  backgroundColor: fc.constant('red'),
  overflow: fc.constant('hidden'),
}
const textProps = some({ wrap: fc.constantFrom('end', 'middle', 'truncate-start'), maxLines: int(1, 2) })
const text = fc
  .tuple(textProps, fc.array(words, { maxLength: 3 }))
  .map(([props, lines]) => Text(props, lines.join('\n')))

const treeOf = (props, depth) =>
  fc
    .tuple(some(props), fc.array(depth === 0 ? text : fc.oneof(text, treeOf(props, depth - 1)), { maxLength: 3 }))
    .map(([own, children]) => Box(own, children))
const anyTree = treeOf({ ...flowProps, position: fc.constant('absolute') }, 3)

test('any tree fills exactly its window, and its boxes are whole cells', () => {
  check(anyTree, int(1, 50), (tree, columns) => {
    const { lines, metrics } = drawTree(tree, dock({ columns }))
    expect(lines).toHaveLength(10)
    expect(Math.max(...lines.map(lineWidth))).toBeLessThanOrEqual(columns)
    const figures = metrics.boxes.flatMap(box => [box.left, box.top, box.columns, box.rows])
    expect(figures.filter(figure => !Number.isInteger(figure))).toEqual([])
  })
})

test('a scrolled window shows the same rows as a tall one', () => {
  check(treeOf(flowProps, 3), int(0, 20), (tree, offset) => {
    const whole = drawTree(tree, dock({ rows: 30 })).lines
    expect(drawTree(tree, dock({ view: { offset } })).lines).toEqual(whole.slice(offset, offset + 10))
  })
})

test('growing and shrinking children tile their row', () => {
  check(fc.array(fc.tuple(int(1, 40), int(1, 3)), { minLength: 1, maxLength: 8 }), int(1, 90), (children, columns) => {
    const tree = Column(
      Box(
        {},
        children.map(([width, flexGrow]) => Box({ width, flexGrow })),
      ),
    )
    let edge = 0
    for (const box of measureTree(tree, dock({ columns })).boxes.slice(2)) {
      expect(box.left).toBe(edge)
      edge += box.columns
    }
    expect(edge).toBe(columns)
  })
})

test('wrapping loses nothing but spaces, and no row is too wide', () => {
  check(words, int(2, 12), (source, columns) => {
    const rows = wrapLine([{ text: source }], columns).map(rowText)
    expect(rows.join('').replaceAll(' ', '')).toBe(source.replaceAll(' ', ''))
    expect(Math.max(...rows.map(cellWidth))).toBeLessThanOrEqual(columns)
  })
})

test('a cut line fits, and is marked', () => {
  check(words, int(2, 12), fc.constantFrom('start', 'middle', 'end'), (source, columns, cut) => {
    const row = rowText(truncateLine([{ text: source }], columns, cut))
    expect(cellWidth(row)).toBeLessThanOrEqual(columns)
    expect(row.includes('…')).toBe(cellWidth(source) > columns)
  })
})

test('segmenting in chunks finds the clusters that segmenting at once does', () => {
  const unit = fc.constantFrom('a', '\u0301', '\u200d', '👩', '🏽', '🇯', '🇵', '한', '\u1161', '\ufe0f', 'क', '्')
  check(fc.string({ unit, minLength: 200, maxLength: 600 }), source => {
    expect(graphemes(source)).toEqual(Array.from(new Intl.Segmenter().segment(source), ({ segment }) => segment))
  })
})

test('the quick widths agree with string-width', () => {
  const characters = Array.from({ length: 0x2900 }, (_, code) => String.fromCharCode(code))
  expect(characters.filter(character => cellWidth(character) !== stringWidth(character))).toEqual([])
})
