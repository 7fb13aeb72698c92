import { readFileSync, renameSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, expect, test } from 'vitest'
import { openHeadless } from '../../../app/headless/open-headless.ts'
import { copyMods, PASSED, writeEnds } from '../../../app/verify/sessions/copies.ts'
import { writeScript } from '../../../app/verify/sessions/write-script.ts'
import { CALLS } from '../../../engine/catalog/calls.ts'
import { loadMod } from '../../../engine/loader/load-mod.ts'
import { fixture, makeFolder, makeMod } from '../../support/cli.ts'
import { openMod } from '../../support/session.ts'

const headless = openHeadless()
afterAll(headless.close)

const endsFor = mod =>
  writeEnds({ makeFolder: () => makeFolder() }, { mods: [mod] }, { socket: '/relay', cwd: '/home/dev/forecast' })

async function scriptOf(steps, { surface = 'terminal', folder = fixture('sessions', 'errands') } = {}) {
  const mod = await loadMod(folder)
  const story = { name: 'story', origin: 'written', world: { process: [{ argv: ['touch'] }] }, steps }
  return writeScript(headless, { mod, story, surface, theme: 'dark' }, await loadMod(endsFor(mod).listener), () => {})
}

const OPEN = { command: 'errands' }
const bytesOf = ({ inputs }) => inputs.map(({ bytes }) => bytes)
const heardIn = ({ expected }) => expected.events.filter(line => line.startsWith('calls'))

test('in the terminal, a named step becomes the clicks and keys that do it', async () => {
  const { cues, notes } = await scriptOf([
    OPEN,
    { press: 'add' },
    { input: 'note', text: 'ab' },
    { select: 'tone', value: 'loud' },
  ])
  const [, opened, pressed, typed, chosen] = cues
  expect([notes, opened.inputs, opened.now - cues[0].now]).toEqual([[], [{ type: 'command', line: 'errands' }], 500])
  expect(bytesOf(pressed).map(bytes => bytes.replace(/\d+;\d+(?=m)/i, 'CELL'))).toEqual([
    '\x1b[<0;CELLM',
    '\x1b[<0;CELLm',
  ])
  expect(bytesOf(typed).slice(-3)).toEqual(['a', 'b', '\r'])
  expect([pressed, typed, chosen].map(heardIn)).toEqual(
    ['pressed', 'ab', 'loud'].map(text => [`calls $.ui.toast {"text":"${text}"}`]),
  )
})

test("under an app, it becomes the app's requests", async () => {
  const { cues } = await scriptOf([OPEN, { input: 'note', text: 'ab' }], { surface: 'desktop' })
  expect(cues[0].inputs).toMatchObject([{ type: 'attach', surface: 'desktop' }])
  expect(cues[2].inputs.at(-1)).toMatchObject({
    subtype: 'ui_input',
    key: 'note',
    nth: 0,
    fields: { kind: 'submit', value: 'ab' },
  })
  expect(cues[2].sites).toMatchObject([{ component: 'Pane', requestId: 'errands' }])
})

test.each([
  [{ key: 'ctrl+g' }, 'ctrl+g is not sent to a real terminal'],
  [{ key: 'h return' }, 'a turn needs a model'],
  [{ mount: 'Spinner' }, 'draws a site only when it has cause to'],
])('%j ends the script', async (step, why) => {
  const { cues, notes } = await scriptOf([step, OPEN])
  expect([cues.length, notes]).toEqual([1, [expect.stringContaining(why)]])
})

test('a mod that would hear the relay is not played', async () => {
  const folder = makeMod(`export function register(on) { on('*', ($, e, next) => next(e)) }`)
  expect(await scriptOf([], { folder })).toMatchObject({
    cues: [],
    notes: [expect.stringContaining('a hook on http.fetch')],
  })
})

test('the copy is never written through a link to the original', async () => {
  const folder = makeMod('export function register() {}')
  renameSync(join(folder, '.claude-plugin'), join(folder, 'meta'))
  symlinkSync(join(folder, 'meta'), join(folder, '.claude-plugin'))
  const manifest = () => readFileSync(join(folder, 'meta', 'plugin.json'), 'utf8')
  const before = manifest()
  await expect(copyMods({ makeFolder: () => makeFolder() }, await loadMod(folder))).rejects.toThrow(
    '.claude-plugin is a link',
  )
  expect(manifest()).toBe(before)
})

test('no call of the machine, the model or a tool is left to Claude Code', () => {
  expect(PASSED.filter(name => !CALLS.has(name))).toEqual(['ui.message', 'AskUserQuestion'])
  expect(
    PASSED.filter(name =>
      /^(fs|http|process|vcs|store|env|model|mcp|audio|agent|tool|config)\.|submit|run|copy|notify/.test(name),
    ),
  ).toEqual([])
})

test.each([
  [
    'answers from the relay',
    [{ url: 'http://modstage/*', body: { answer: { fields: { deny: 'from the relay' } } } }],
    'from the relay',
  ],
  ['refuses when the relay is gone', [], 'lets no call reach the machine'],
])('the floor %s', async (_, http, refusal) => {
  const folder = makeMod(`
    export function register(on) {
      on('session.start', async ($, e, next) => {
        const calls = [$.fs.write('a', 'a'), $.process.run(['git', 'status']), $.process.spawn({ argv: ['git', 'status'] }).next()]
        await $.state.set({ plugin: 'sample', key: 'ends' }, (await Promise.allSettled(calls)).map(({ reason }) => reason?.message))
        return next(e)
      })
    }`)
  const player = await openMod(folder, { with: [endsFor({ name: 'sample' }).floor], world: { http } })
  expect((await player.inspect()).state['sample.ends']).toEqual(Array(3).fill(expect.stringContaining(refusal)))
})
