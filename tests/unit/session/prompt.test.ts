import { expect, test } from 'vitest'
import { drawScreen } from '../../../renderers/terminal/screen/draw-screen.ts'
import { draws, openSource, screenRows } from '../../support/session.ts'

const WINDOW = { columns: 70, rows: 20 }
const promptRow = ({ frame }) => screenRows(frame)[frame.screen.prompt.top + 1]
const menuRows = ({ frame }) => screenRows(frame).slice(frame.screen.menu.top).slice(0, frame.screen.menu.rows)

test('a prompt.edit hook rewrites a key, or takes it', async () => {
  const hooks = `on('prompt.edit', ($, e, next) =>
    e.inputText === 'x' ? { text: e.text, cursor: e.cursor } : next({ ...e, inputText: e.inputText.toUpperCase() }))`
  const player = await openSource({ hooks }, WINDOW)
  expect(promptRow(await player.step({ type: 'axb' }))).toBe('❯ AB')
  await player.step({ key: 'left' })
  expect((await player.step({ paste: 'cd' })).frame.prompt).toMatchObject({ text: 'ACDB', cursor: 3 })
})

test('the menu draws each command through CommandRow, and Enter runs the lit one', async () => {
  const hooks = `${draws('CommandRow', "e.props.name === 'go' ? <Text>▶</Text> : next(e)")}
    on('command.describe', { command: 'go' }, ($, e, next) => next({ ...e, description: 'Opens it' }))`
  const player = await openSource({ hooks }, WINDOW)
  expect(menuRows(await player.step({ type: '/g' })).slice(0, 2)).toEqual([
    '  ❯*▶ /go                       Opens it',
    expect.stringMatching(/^ {4}\/\w+ +\w/),
  ])
  const { frame } = await player.step({ key: 'return' })
  expect([frame.tabs.length, frame.prompt]).toEqual([1, { text: '', isFocused: true }])
})

test('a mod’s completion is taken over the word at the cursor', async () => {
  const hooks = `on('prompt.autocomplete', { token: '#' }, () => ({ suggestions: [{ text: '#1' }, { text: '#2', label: 'Two' }] }))`
  const player = await openSource({ hooks }, WINDOW)
  expect(menuRows(await player.step({ type: 'see #' }))).toEqual(['    #1', '    Two'])
  expect(promptRow(await player.step({ key: 'down down return' }))).toBe('❯ see #2')
})

test('a suggestion shows in the empty box, and tab takes it', async () => {
  const top = "async function go($) { $.clock.after(10, () => $.prompt.suggest({ text: 'run it' })) }"
  const player = await openSource({ top }, WINDOW)
  await player.step({ command: 'go' })
  const shown = await player.step({ advance: 10 })
  expect([promptRow(shown), shown.frame.prompt.text]).toEqual(['❯ run it', ''])
  expect((await player.step({ key: 'tab' })).frame.prompt.text).toBe('run it')
})

test('paint shows on a filled draft, as text, until the draft changes', async () => {
  const top = `async function go($) {
    await $.prompt.fill({ text: 'fix it', decorations: [{ start: 0, end: 3, bold: true }] })
    await $.prompt.paint({ text: 'fix it', decorations: [{ start: 3, end: 3, virtualText: '\\n(bug)' }] })
  }`
  const player = await openSource({ top }, WINDOW)
  const painted = await player.step({ command: 'go' })
  const runs = drawScreen(painted.frame).lines[painted.frame.screen.prompt.top + 1]
  expect([promptRow(painted), runs.find(({ bold }) => bold).text]).toEqual(['❯ fix (bug) it', 'fix'])
  expect(promptRow(await player.step({ type: '!' }))).toBe('❯ fix it!')
})
