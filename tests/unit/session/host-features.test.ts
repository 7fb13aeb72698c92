import { expect, test } from 'vitest'
import { draws, openSource, screenRows, siteOf, siteText } from '../../support/session.ts'

// What these expect of keys, selections and questions was measured on Claude Code 2.1.358.

async function play(session, ...steps) {
  const outcomes = []
  for (const step of steps) outcomes.push(await session.step(step))
  return outcomes
}
const pressed = outcomes => outcomes.map(({ events }) => events.find(({ event }) => event === 'ui.press')?.element)
const SAY = `let said = 'nothing'
  function say($, value) { said = JSON.stringify(value) ?? 'undefined'; $.ui.invalidate('ui.render') }`

test("an action's key presses the pane's last Button for it, wherever the keys are", async () => {
  const button = (key, action) => `<Button label="${key}" action="app:${action}" onPress={() => {}} />`
  const inPane = button('a', 'cycleDiffBase') + button('b', 'cycleDiffBase') + button('c', 'toggleTodos')
  const inBand = button('d', 'cycleDiffBase') + button('e', 'diffFileListUp')
  const session = await openSource({
    hooks: draws('Pane', `<Box>${inPane}</Box>`) + draws('AbovePrompt', `<Box>${inBand}</Box>`),
  })
  await session.step({ command: 'go' })
  const steps = [{ key: 'ctrl+x b' }, { key: 'meta+up' }, { key: 'ctrl+t' }, { click: [5, 9] }, { key: 'ctrl+x b' }]
  expect(pressed(await play(session, ...steps))).toEqual(['b', 'e', undefined, undefined, 'b'])
})

test('ui.key may turn a key into a new line, or a step in size', async () => {
  const session = await openSource({
    hooks: `${draws('Pane', '<Text>hi</Text>')}
      const actions = { '#': 'chat:newline', '%': 'autocomplete:next', g: 'pane:grow', s: 'pane:shrink' }
      on('ui.key', ($, e, next) => next(actions[e.key] ? { ...e, action: actions[e.key] } : e))`,
  })
  expect((await session.step({ type: 'a#b%' })).frame.prompt.text).toBe('a\nb%')
  expect((await session.step({ key: 'g' })).faults[0].message).toMatch(/ui\.key hook skipped.*pane:grow/)
  await session.step({ command: 'go {"focus":true}' })
  const outcomes = await play(session, ...['g', 's', 's', 'ctrl+x right', 'ctrl+x up'].map(key => ({ key })))
  expect(outcomes.map(({ frame }) => siteOf(frame).body.columns)).toEqual([71, 67, 63, 59, 63])
})

test('a selection has its wrapped rows joined, and lasts until a command has run', async () => {
  const session = await openSource({
    top: `${SAY}
      async function go($, e) { await $.ui.open({ id: 'pane' }); say($, await $.ui.selection()) }`,
    hooks: draws(
      'Pane',
      `<Box flexDirection="column"><Text>{said}</Text><Text>{'  first line  '}</Text>
        <Box width={12}><Text>some long words that wrap</Text></Box><Text>last</Text></Box>`,
    ),
  })
  const go = { command: 'go' }
  const drag = {
    drag: [
      [0, 1],
      [2, 5],
    ],
  }
  const outcomes = await play(session, go, drag, { key: 'a' }, go, go)
  expect(outcomes.slice(3).map(({ frame }) => siteText(frame).split('\n')[0])).toEqual([
    JSON.stringify({ text: '  first line\nsome long words that wrap\nlas' }),
    'undefined',
  ])
})

test('a click takes a toast off', async () => {
  const session = await openSource({ top: "function go($) { $.ui.toast('one'); $.ui.toast('two') }" })
  const [, { frame }] = await play(session, { command: 'go' }, { click: { text: 'one' } })
  expect(frame.toasts.map(({ text }) => text)).toEqual(['two'])
})

test('a question that takes several answers gives them in the order ticked, then the typed one', async () => {
  const session = await openSource({
    top: `${SAY}
      function go($) { void $.ui.ask('Which?', { options: ['Aa', 'Bb', 'Cc'], multiSelect: true }).then(a => say($, a)) }`,
    hooks: draws('AbovePrompt', '<Text>{said}</Text>'),
  })
  await play(session, { command: 'go' }, { key: '3 space down return' }, { click: { text: 'Bb' } })
  const rows = screenRows(session.frame()).filter(row => /\[.\] .\w$|Submit/.test(row))
  expect(rows.map(row => row.trim())).toEqual(['1. [✔] Aa', '❯ 2. [ ] Bb', '3. [✔] Cc', 'Submit'])
  expect(siteText((await session.step({ key: 'x tab return' })).frame, 'AbovePrompt')).toBe('"Cc, Aa, x"')
})
