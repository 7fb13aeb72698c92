import { expect, test } from 'vitest'
import { draws, openSource, screenRows, siteOf, siteText } from '../../support/session.ts'

test.each([
  ['', '│done│'],
  ['width="100%"', `│${'done'.padEnd(38)}│`],
])('a root Box in a command’s output is as wide as its content (%s)', async (width, row) => {
  const hooks = `on('command.run', { command: 'help' }, () => ({ text: 'x' }))
    ${draws('CommandOutput', `<Box borderStyle="round" ${width}><Text>done</Text></Box>`)}`
  const { frame } = await (await openSource({ hooks }, { columns: 40 })).step({ command: 'help' })
  expect(siteText(frame, 'CommandOutput').split('\n')[1]).toBe(row)
})

test.each([
  ['"hint"', ['  left             right', '  mode: automatic · hint']],
  [
    '"123456789 ".repeat(7) + "end"',
    [
      `  left${'right'.padStart(72)}`,
      `  mode: automatic${'123456789 '.repeat(6).trim()}`,
      `${' '.repeat(17)}123456789 end`,
    ],
  ],
])('a PromptHint shares its row with the mode’s label, and a StatusLine is as wide as both', async (hint, rows) => {
  const hooks = `${draws('PromptHint', `<Text>{${hint}}</Text>`)}
    ${draws('StatusLine', '<Box justifyContent="space-between"><Text>left</Text><Text>right</Text></Box>')}`
  const { opening } = await openSource({ hooks }, { columns: 80 })
  expect(screenRows(opening.frame).slice(-rows.length)).toEqual(rows)
})

test.each([
  [14, ['one', '↓ 2 more']],
  [12, ['↓ 3 more']],
  [10, []],
])('a band in %i rows shows %j', async (rows, shown) => {
  const { opening } = await openSource({ hooks: draws('AbovePrompt', '<Text>{"one\\ntwo\\nthree"}</Text>') }, { rows })
  const { top, rows: count } = opening.frame.screen.band
  expect(
    screenRows(opening.frame)
      .slice(top, top + count)
      .map(row => row.replace('[-]', '').trim()),
  ).toEqual(shown)
})

test('a line break in a log line is drawn as a replacement character, and said as it was', async () => {
  const player = await openSource({ top: "async function go($) { $.ui.log('one\\ntwo') }" })
  const { frame, said } = await player.step({ command: 'go' })
  expect(screenRows(frame)).toContain('∷ sample: one\ufffdtwo')
  expect(said).toEqual([{ type: 'log', text: 'one\ntwo' }])
})

test.each([
  [[160, 30], 1],
  [[150, 36], 42],
])(
  'a resize to %j leaves the window at row %i, to show the ring only if its height changed',
  async (resize, offset) => {
    const rows =
      '<Text>heading</Text><Button key="first" label="First" onPress={() => {}} /><Text>{"row\\n".repeat(69)}</Text>'
    const player = await openSource({ hooks: draws('Pane', `<Box flexDirection="column">${rows}</Box>`) }, { rows: 36 })
    for (const step of [{ command: 'go {"focus":true}' }, { key: 'tab end' }]) await player.step(step)
    expect(siteOf((await player.step({ resize })).frame).view.offset).toBe(offset)
  },
)
