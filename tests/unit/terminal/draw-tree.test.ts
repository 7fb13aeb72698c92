import { describe, expect, test } from 'vitest'
import { drawTree, hoveredScopes, measureTree } from '../../../renderers/terminal/draw-tree.ts'
import { Box, Column, dock, screenOf, Text } from '../../support/terminal.ts'

const rowsOf = count => Array.from({ length: count }, (_, row) => Text({}, `row ${row}`))
const boxAt = (tree, path, options) => measureTree(tree, dock(options)).boxes.find(box => box.path === path)

describe('metrics', () => {
  test('give the box of a Button, and of a Link inside a Text', () => {
    const link = { type: 'Link', props: { href: 'a.io', label: 'docs' } }
    const tree = Column({ type: 'Button', props: { key: 'go', label: 'Go' } }, Text({}, 'see ', link))
    expect(boxAt(tree, '0')).toEqual({ path: '0', left: 0, top: 0, columns: 6, rows: 1 })
    expect(boxAt(tree, '1.1')).toEqual({ path: '1.1', left: 4, top: 1, columns: 9, rows: 1 })
  })

  test('say what a clip and a cut leave', () => {
    const clipped = Box({ width: 4, overflow: 'hidden' }, Box({ width: 9, flexShrink: 0 }, 'x'))
    const tree = Column(clipped, Box({ width: 6 }, Text({ wrap: 'end' }, 'abcdefghij')))
    expect(boxAt(tree, '0.0').visible).toEqual({ left: 0, top: 0, columns: 4, rows: 1 })
    expect(boxAt(tree, '1.0').shownShare).toBe(0.5)
  })

  test('leave out what is not displayed', () => {
    const tree = Column(Box({ display: 'none' }, Text({}, 'a')), Text({}, 'b'))
    expect(measureTree(tree, dock()).boxes.map(box => box.path)).toEqual(['', '1'])
  })

  test('describe the scrolling Box, whose rows are all reachable', () => {
    const log = Box({ overflowY: 'scroll', flexDirection: 'column', paddingRight: 3 }, rowsOf(30))
    const tree = Column(Text({}, 'head'), log)
    expect(measureTree(tree, dock()).scrollBox).toEqual({
      path: '1',
      window: { left: 0, top: 1, columns: 20, rows: 8 },
      bar: { left: 18, top: 1, columns: 1, rows: 8 },
      contentRows: 30,
    })
    expect(boxAt(tree, '1.29')).toEqual({ path: '1.29', left: 0, top: 30, columns: 17, rows: 1 })
  })

  test('count only the rows that a short tree with a scrolling Box needs', () => {
    const tree = Column(Text({}, 'head'), Box({ overflowY: 'scroll', flexDirection: 'column' }, rowsOf(2)))
    expect(measureTree(tree, dock()).contentRows).toBe(3)
  })
})

describe('a layout', () => {
  const row = index => ({ ...Box({ key: `${index}` }, Text({}, `row ${index}`)), hover: { backgroundColor: 'red' } })
  const list = Column(Array.from({ length: 40 }, (_, index) => row(index)))

  test('is kept while the wheel and the pointer move', () => {
    const before = drawTree(list, dock())
    const after = drawTree(list, dock({ view: { offset: 5, hover: '6.0' } }))
    expect(after.metrics).toBe(before.metrics)
    expect(after.lines[0]).toEqual([{ text: 'row 5' }])
    expect(after.lines[1][0].bg).toBe('#e5484d')
  })

  test('is worked out again for another width, or a reveal', () => {
    expect(measureTree(list, dock({ columns: 4 })).contentRows).toBe(80)
    const tree = Box({ key: 'k' }, Text({}, 'a'), { ...Box({ display: 'none' }, 'b'), hover: { display: 'flex' } })
    expect([screenOf(tree), screenOf(tree, { view: { hover: '0' } }), screenOf(tree)]).toEqual([['a'], ['ab'], ['a']])
  })

  test('of the largest legal sizes costs only its window', () => {
    let tree = Box({ width: 10_000, height: 10_000, flexShrink: 0, borderStyle: 'single', backgroundColor: 'red' })
    for (let depth = 0; depth < 30; depth++) tree = Box({ width: '999%', flexShrink: 0 }, tree)
    expect(screenOf(tree, { columns: 4, rows: 2 })).toEqual(['┌───', '│   '])
  })
})

describe('a hover group', () => {
  const member = (...children) => ({
    ...Text({}, ...children),
    hover: { scope: 's', bold: true },
    group: { plugin: 'p' },
  })

  test('lights in another site', () => {
    const litScopes = hoveredScopes(member('here'), dock({ view: { hover: '' } }).view)
    expect(drawTree(member('there'), dock({ litScopes })).lines[0]).toEqual([{ text: 'there', bold: true }])
  })

  test('is not lit by a Text inside a Text', () => {
    expect(hoveredScopes(Text({}, member('inner')), dock({ view: { hover: '0' } }).view)).toEqual([])
  })
})

test('an Image is its picture on a terminal with graphics, and its alt elsewhere', () => {
  const source = { rgba: '/wAA/w==', width: 1, height: 1 }
  const tree = Column({ type: 'Image', props: { source, alt: 'chart', columns: 6, rows: 3 } }, rowsOf(20))
  expect(drawTree(tree, dock({ device: { graphics: true }, view: { offset: 1 } })).pictures).toEqual([
    {
      path: '0',
      source,
      rect: { left: 0, top: -1, columns: 6, rows: 3 },
      visible: { left: 0, top: 0, columns: 6, rows: 2 },
    },
  ])
  expect(drawTree(tree, dock()).pictures).toEqual([])
  expect(screenOf(tree)[0]).toBe('chart')
})

test('a Client keeps its size and clips what its module draws', () => {
  const client = { type: 'Client', props: { key: 'c', width: 16, height: 1 }, children: [Text({}, 'one\ntwo')] }
  expect(screenOf(Box({}, client, Text({}, 'aaa bbb')))).toEqual(['one             aaa', '                bbb'])
})

test('typed text cannot put a control character in a cell', () => {
  const fields = { '': { type: 'Input', text: 'a\u001b[2J\u009b\u202eb', cursor: 0 } }
  expect(screenOf({ type: 'Input', props: { key: 'i' } }, { view: { fields } })).toEqual(['a[2J\ufffdb'])
})

test("a focused Input's box says where each wrapped row starts", () => {
  const input = { type: 'Input', props: { key: 'i', value: '🚀 alpha beta\n' } }
  expect(boxAt(input, '', { view: { ring: '' } }).rowStarts).toEqual([0, 9, 14])
})
