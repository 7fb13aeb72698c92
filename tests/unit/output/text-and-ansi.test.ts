import xterm from '@xterm/headless'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { prepareEmulator, readLines } from '../../../app/verify/claude/emulator.ts'
import { linesToAnsi } from '../../../renderers/terminal/output/ansi.ts'
import { linesToText } from '../../../renderers/terminal/output/text.ts'
import { visibleLines } from '../../../renderers/terminal/text/visible-lines.ts'

test('text has the characters alone, with no trailing blanks', () => {
  const lines = [
    [
      { text: 'a ', bold: true },
      { text: '漢  ', bg: '#ff0000' },
    ],
    [],
    [{ text: ' b' }],
  ]
  expect(linesToText(lines)).toBe('a 漢\n\n b\n')
})

test.each([linesToText, linesToAnsi])("a mod's text cannot drive the terminal (%#)", write => {
  expect(write([[{ text: '\x1b]0;title\x07\u202e' }]])).toBe('\\u001b]0;title\\u0007\\u202e\n')
})

test('a terminal that is sent the ANSI shows the same cells', async () => {
  const color = fc.constantFrom('#102030', '#ffffff', 'ansi:1', 'ansi:12', 'ansi:200')
  const on = fc.constant(true)
  const run = fc.record(
    {
      text: fc.string({ unit: fc.constantFrom('a', ' ', '漢', '🚀', '👨‍👩‍👧', '─'), minLength: 1, maxLength: 4 }),
      fg: color,
      bg: color,
      ...Object.fromEntries(['bold', 'dim', 'italic', 'underline', 'strikethrough', 'inverse'].map(name => [name, on])),
    },
    { requiredKeys: ['text'], noNullPrototype: true },
  )
  const showsTheSame = async lines => {
    const terminal = new xterm.Terminal({ cols: 40, rows: 5, convertEol: true, allowProposedApi: true })
    prepareEmulator(terminal)
    await new Promise(done => terminal.write(linesToAnsi(lines), done))
    expect(readLines(terminal, { left: 0, top: 0, columns: 40, rows: 5 })).toEqual(visibleLines(lines))
  }
  const lines = fc.array(fc.array(run, { maxLength: 4 }), { maxLength: 3 })
  await fc.assert(fc.asyncProperty(lines, showsTheSame), { seed: 1, numRuns: 60 })
})
