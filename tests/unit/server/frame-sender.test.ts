import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createFrameSender } from '../../../app/server/frame-sender.ts'
import { SameDrawings } from '../../../app/server/same-drawings.ts'
import { fromPatch } from '../../../app/wire/frame-patch.ts'
import { fromTreePatch, toTreePatch } from '../../../app/wire/tree-patch.ts'
import { drawScreen, siteLines } from '../../../renderers/terminal/screen/draw-screen.ts'
import { draws, openSource, siteOf } from '../../support/session.ts'
import { Box, Column, rowText, Text } from '../../support/terminal.ts'

const overWire = value => JSON.parse(JSON.stringify(value))
const rowsFrom = first =>
  Column(Array.from({ length: 100 }, (_, row) => Box({}, Text({}, `row ${first + row}`), Text({}, 'ok'))))

/** Few different leaves, so that two trees have much in common. */
const { element } = fc.letrec(tie => ({
  element: fc.record({
    type: fc.constantFrom('Box', 'Text'),
    props: fc.constantFrom({}, { gap: 1 }),
    children: fc.array(fc.oneof({ maxDepth: 3 }, fc.constantFrom('a', 'b', 'c'), tie('element')), { maxLength: 8 }),
  }),
}))

test('a patch turns any tree into any other, and leaves the first as it was', () => {
  let patched = 0
  const property = fc.property(element, element, (before, after) => {
    const [patch, copy] = [toTreePatch(before, after), overWire(before)]
    if (patch) patched++
    expect(JSON.stringify(patch ? fromTreePatch(overWire(patch), copy) : after)).toBe(JSON.stringify(after))
    expect(copy).toEqual(before)
  })
  fc.assert(property, { seed: 16, numRuns: 1000 })
  expect(patched).toBeGreaterThan(400)
})

test('of rows that have moved, only the new ones are sent', () => {
  const [before, after] = [rowsFrom(0), rowsFrom(2)]
  const patch = toTreePatch(before, after)
  expect(patch.children).toEqual([[2, 98], ...after.children.slice(98)])
  expect(fromTreePatch(patch, before).children[0]).toBe(before.children[2])
})

test('of a row that has changed, only the change is sent, and a tree that is all new is sent whole', () => {
  const after = rowsFrom(0)
  after.children[7].children[1] = Text({}, 'failed')
  const row = Box({}, [[0, 1]], [[1, Text({}, 'failed')]])
  expect(toTreePatch(rowsFrom(0), after).children).toEqual([
    [0, 7],
    [7, row],
    [8, 92],
  ])
  expect(toTreePatch(rowsFrom(0), rowsFrom(100))).toBeUndefined()
})

const LIST = `let first = 0
  on('ui.scroll', ($, e) => ((first += e.by), $.ui.invalidate('ui.render'), {}))
  ${draws('Pane', `<Box flexDirection="column">{Array.from({ length: 60 }, (_, row) => <Text>row {first + row}</Text>)}</Box>`)}`

/** A session with the list open, and the page's end of a line, which has each frame that `show` is given. */
async function openList() {
  const player = await openSource({ hooks: LIST })
  await player.step({ command: '/go' })
  const page = {}
  const receive = ({ patch }) => (page.frame = fromPatch(overWire(patch), page.frame))
  return [player, Object.assign(page, { show: createFrameSender(receive, new SameDrawings()) })]
}

test('the page draws each frame of a scroll as the server does, from the cells that it was sent', async () => {
  const [player, page] = await openList()
  let first = 0
  for (const wheel of [1, 3, -2, 40]) {
    const { frame } = await player.step({ wheel, at: [2, 2] })
    page.show(frame)
    const pane = siteOf(page.frame)
    expect(rowText(pane.paint.lines[0])).toBe(`row ${(first += wheel)}`)
    expect(pane.tree).toEqual(siteOf(frame).tree)
    expect(siteLines(pane, page.frame)).toBe(pane.paint.lines)
    expect(drawScreen(page.frame)).toEqual(drawScreen(frame))
  }
})

test('cells that were painted for another view are not used', async () => {
  const [player, page] = await openList()
  page.show(player.frame())
  const pane = siteOf(page.frame)
  const scrolled = { ...pane, view: { ...pane.view, offset: 5 } }
  expect(rowText(siteLines(scrolled, page.frame)[0])).toBe('row 5')
})
