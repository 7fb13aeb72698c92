import { describe, expect, test } from 'vitest'
import { SURFACES } from '../../../engine/protocol/surface.ts'
import { draws, openSource, screenRows, siteOf, siteText } from '../../support/session.ts'

const FORM = `<Box flexDirection="column">
  <Button key="save" label="Save" onPress={() => {}} />
  <Input key="name" label="Name" onSubmit={() => {}} />
  <Select key="size" options={[{ value: 'small' }, { value: 'large' }]} onSelect={() => {}} />
  <Markdown key="notes" text="See [the guide](https://example.com/guide)" onLinkPress={() => {}} />
  <Box height={80} />
  <Box key="foot"><Button key="far" label="Far away" onPress={() => {}} /></Box>
</Box>`

async function openForm(surface = 'terminal', story = {}) {
  const session = await openSource({ hooks: draws('Pane', FORM) }, story, { surface })
  await session.step({ command: 'go' })
  return session
}

describe.each(SURFACES)('on %s', surface => {
  test.each([
    [{ press: 'save' }, { event: 'ui.press', element: 'save' }],
    [{ click: { text: 'Far' } }, { event: 'ui.press', element: 'far' }],
    [{ click: { text: 'guide' } }, { event: 'ui.press', link: { href: 'https://example.com/guide' } }],
    [
      { input: 'name', text: 'Ada' },
      { event: 'ui.input', kind: 'submit', value: 'Ada' },
    ],
    [
      { input: 'name', text: 'Ada', submit: false },
      { event: 'ui.input', kind: 'change', value: 'Ada' },
    ],
    [
      { select: 'size', value: 'large' },
      { event: 'ui.select', value: 'large' },
    ],
  ])('%j raises its event', async (step, event) => {
    expect((await (await openForm(surface)).step(step)).events).toMatchObject([{ ...event, surface }])
  })
})

test.each([
  [{ press: 'sav' }, 'No Button on terminal has the key "sav".', 'Did you mean "save"?'],
  [{ click: { text: 'Nowhere' } }, 'Nothing on terminal shows the text "Nowhere".', expect.any(String)],
  [
    { select: 'size', value: 'enormous' },
    'The Select "size" has no option "enormous".',
    'Its values are: small, large.',
  ],
  [{ key: 'pagedwn' }, 'There is no key called "pagedwn".', 'Did you mean "pagedown"?'],
  [{ answer: 'Yes' }, 'No question is waiting for an answer.', expect.any(String)],
])('%j is a problem with a fix, and the session goes on', async (step, message, fix) => {
  const session = await openForm()
  await expect(session.step(step)).rejects.toMatchObject({ name: 'Problem', message, fix })
  expect((await session.step({ press: 'save' })).events).toHaveLength(1)
})

test('a click on a cell of a Markdown link presses it', async () => {
  const session = await openForm()
  expect((await session.step({ click: [1, 3] })).events).toEqual([])
  expect((await session.step({ click: [5, 3] })).events).toMatchObject([
    { element: 'notes', link: { href: 'https://example.com/guide' } },
  ])
})

test('the steps of some intents bring a fresh session to the same screen', async () => {
  const [first, second] = [await openForm(), await openForm()]
  const { left, top } = siteOf(first.frame()).body
  const at = (column, row) => ({ screen: { column: left + column, row: top + row } })
  const pointer = (action, ...cell) => ({ type: 'pointer', action, at: at(...cell) })
  const click = (...cell) => [pointer('down', ...cell), pointer('up', ...cell)]
  const typing = [
    { type: 'text', text: '한글' },
    { type: 'key', key: 'left' },
  ]
  const drag = [pointer('down', -1, 5), pointer('move', 9, 5), pointer('up', 9, 5)]
  const intents = [...click(2, 0), ...click(2, 1), ...typing, { type: 'wheel', by: -1, at: at(3, 3) }, ...drag]
  const steps = []
  for (const intent of intents) steps.push(...(await first.act(intent)).steps)
  expect(steps.slice(0, 2)).toEqual([
    { press: 'save', on: 'terminal' },
    { click: { key: 'name', cell: [2, 0] }, on: 'terminal' },
  ])
  for (const step of steps) await second.step(step)
  expect(siteOf(second.frame()).body.columns).toBe(61)
  expect(siteText(second.frame())).toContain('Name: 한글')
  expect(screenRows(second.frame())).toEqual(screenRows(first.frame()))
})

test('a command typed at the prompt is run', async () => {
  const session = await openSource({ hooks: draws('Pane', '<Text>open</Text>') }, { columns: 80 })
  expect(screenRows((await session.step({ type: '/go' })).frame)).toContain('❯ /go')
  const { frame } = await session.step({ key: 'return' })
  expect([siteText(frame), frame.prompt.text]).toEqual(['open', ''])
})

test('a digit in an empty prompt answers a Button of the band', async () => {
  const session = await openSource({
    hooks: draws('AbovePrompt', '<Button key="yes" label="Yes" hotkey="1" onPress={() => {}} />'),
  })
  expect((await session.step({ key: '1' })).events).toMatchObject([{ event: 'ui.press', element: 'yes' }])
  expect((await session.step({ type: 'a1' })).frame.prompt.text).toBe('a1')
})

test('the main screen takes no click, and says so', async () => {
  const { events, silence } = await (await openForm('terminal', { fullscreen: false })).step({ click: [2, 0] })
  expect([events, silence]).toEqual([[], expect.stringContaining('main screen')])
})

test('any window, however small, draws a screen of just that size', async () => {
  const session = await openForm()
  for (const resize of [
    [1, 1],
    [3, 2],
    [12, 5],
    [110, 3],
    [300, 4],
  ]) {
    const rows = screenRows((await session.step({ resize })).frame)
    expect(rows).toHaveLength(resize[1])
    expect(Math.max(...rows.map(row => row.length))).toBeLessThanOrEqual(resize[0])
  }
})
