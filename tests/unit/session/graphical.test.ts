import { describe, expect, test, vi } from 'vitest'
import { measureTerminal } from '../../../renderers/terminal/screen/draw-screen.ts'
import { draws, openSource, siteOf, siteText } from '../../support/session.ts'

const list = count => `<Box flexDirection="column">
  <Button key="top" label="Top" hotkey="t" onPress={() => {}} />
  {Array.from({ length: ${count} }, (_, i) => <Text>row {i}</Text>)}
  <Input key="name" label="Name" onSubmit={() => {}} />
</Box>`

describe.each(['desktop', 'vscode', 'mobile'])('%s', surface => {
  const open = async (count, story, options) => {
    const session = await openSource({ hooks: draws('Pane', list(count)) }, story, { surface, ...options })
    await session.step({ command: 'go' })
    return session
  }

  test('scrolls as a whole, with no pointer', async () => {
    const { events, frame } = await (await open(100)).step({ wheel: 3, at: [4, 2] })
    expect(events).toMatchObject([{ event: 'ui.scroll', offset: 3, by: 3, contentRows: 102 }])
    expect(events[0]).not.toHaveProperty('pointer')
    expect(siteOf(frame).view.offset).toBe(3)
  })

  test('raises nothing for a tree that fits, and says why', async () => {
    const { events, silence } = await (await open(2)).step({ wheel: 1, at: [4, 2] })
    expect(events).toEqual([])
    expect(silence).toMatch(/fits.*scroll: 'pointer'/)
  })

  test('under the pointer model raises it with a whole cell, even when the tree fits', async () => {
    const session = await open(2, { scroll: 'pointer' })
    const { events, steps } = await session.act({
      type: 'wheel',
      by: 1,
      at: { site: 'Pane:pane', cell: { column: 4.7, row: 2.2 } },
    })
    expect(events).toMatchObject([{ offset: 0, by: 1, pointer: { column: 4, row: 2 } }])
    expect(steps).toEqual([{ wheel: 1, at: [4, 2], on: surface }])
  })

  test('measures only when it must, and once for each drawing', async () => {
    const measure = vi.fn(measureTerminal)
    const session = await open(100, {}, { measure })
    await session.step({ click: { text: 'Top' } })
    expect(measure).not.toHaveBeenCalled()
    const before = siteOf(session.frame()).tree
    for (let tick = 0; tick < 3; tick++) await session.step({ wheel: 1 })
    expect(measure).toHaveBeenCalledTimes(1)
    expect(siteOf(session.frame()).tree).toBe(before)
  })

  test('a hotkey works only while the pane has the keys', async () => {
    const session = await open(2)
    expect((await session.step({ key: 't' })).silence).toMatch(/hotkey works only while its site has the keys/)
    await session.step({ click: [20, 10] })
    expect((await session.step({ key: 't' })).events).toMatchObject([{ event: 'ui.press', element: 'top', surface }])
  })

  test('a click by key scrolls to a field and gives it the keys', async () => {
    const session = await open(100)
    expect((await session.step({ click: { key: 'name' } })).events).toMatchObject([
      { event: 'ui.focus', element: 'name' },
    ])
    expect((await session.step({ type: 'é' })).events).toMatchObject([{ event: 'ui.input', value: 'é' }])
    expect(siteOf(session.frame()).view.offset).toBeGreaterThan(0)
  })
})

test.each([
  ['desktop', 'full', 'full'],
  ['desktop', 'widget', 'widget'],
  ['vscode', 'full', 'dock'],
  ['mobile', 'widget', 'inline'],
  ['terminal', 'widget', 'dock'],
])('on %s a pane that asks for %s is seated %s', async (surface, placement, seat) => {
  const session = await openSource({ hooks: draws('Pane', '<Text>{e.props.placement}</Text>') }, {}, { surface })
  const { frame } = await session.step({ command: `go ${JSON.stringify({ placement })}` })
  expect([siteOf(frame).seat, siteText(frame)]).toEqual([seat, seat])
})
