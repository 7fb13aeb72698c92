import { afterAll, expect, test } from 'vitest'
import { startHost } from '../../../engine/host/start-host.ts'
import { loadMod } from '../../../engine/loader/load-mod.ts'
import { makeMod } from '../../support/cli.ts'

const host = startHost()
afterAll(() => host.close())

const PANE = {
  surface: 'terminal',
  component: 'Pane',
  requestId: 'p',
  viewport: { columns: 80, rows: 24, isFullscreen: true },
  props: { title: 'Pane', bodyColumns: 40, placement: 'dock' },
}

async function open(source, { files, ...options } = {}) {
  const mod = await loadMod(makeMod(source, files))
  const seen = { log: [], stale: [], floor: [], sleeps: [] }
  const runtime = await host.open({
    mods: [mod],
    floor: ({ event, input }) => (seen.floor.push([event, input]), { value: event }),
    clock: { now: () => 86_400_000, sleep: ms => new Promise(wake => seen.sleeps.push({ ms, wake })) },
    onLog: entry => seen.log.push(entry),
    onStale: site => seen.stale.push(site),
    ...options,
  })
  const run = async (command = 'go') => (await runtime.raise('command.run', { command, args: '' })).text
  return { runtime, run, ...seen, lines: () => seen.log.flatMap(entry => entry.text ?? []) }
}

test('time, randomness, the time zone and the locale are the same on every run', async () => {
  const source = `export const register = on => { on('command.run', () => ({ text: JSON.stringify(
    [String(new Date()), (1234.5).toLocaleString(), new Intl.DateTimeFormat().format(), Math.random(), crypto.randomUUID()]) })) }`
  const first = JSON.parse(await (await open(source)).run())
  expect(first.slice(0, 3)).toEqual([expect.stringContaining('Jan 02 1970 00:00:00 GMT+0000'), '1,234.5', '1/2/1970'])
  expect(JSON.parse(await (await open(source)).run())).toEqual(first)
})

test('idle waits for work that a hook left running', async () => {
  const { runtime, run, floor } = await open(`export const register = on => { on('command.run', $ => {
    void (async () => { for (let n = 0; n < 20; n++) await $.session.cwd() })(); return {} }) }`)
  await run()
  await runtime.idle()
  expect(floor).toHaveLength(20)
})

test('a press writes state, and the drawing that read it goes stale', async () => {
  const { runtime, stale } = await open(`import { atom, read, update } from 'claude-code'
    const count = atom({ plugin: 'sample', key: 'count' }, 0)
    export const register = on => { on('ui.render', async ($, e) => {
      const { Button } = $.ui.resolve(e)
      return <Button key="add" label={String(await read($, count))} onPress={() => update($, count, n => n + 1)} /> }) }`)
  const { tree, sources, plugins } = await runtime.render(PANE)
  expect([tree.props.label, sources[''].line, plugins]).toEqual(['0', 5, ['sample']])
  await runtime.operate('ui.press', { plugin: 'sample', element: 'add' }, tree.press)
  expect(stale).toEqual([{ surface: 'terminal', component: 'Pane', requestId: 'p' }])
  expect((await runtime.render(PANE)).tree.props.label).toBe('1')
  expect(await runtime.state()).toEqual({ 'sample.count': 1 })
})

test('a refused tree is a fault with its path and its source line', async () => {
  const { runtime, lines } = await open(`export const register = on => { on('ui.render', ($, e) => {
    const { Box, Text } = $.ui.resolve(e)
    return <Box>
      <Text blink>a</Text></Box> }) }`)
  const { tree, faults } = await runtime.render(PANE)
  expect(tree.type).toBe('engine')
  expect(faults).toMatchObject([{ kind: 'refused', path: '0', trail: 'Box > Text[0]', place: { line: 4 } }])
  expect(faults[0].message).toMatch(/^sample: ui\.render \(Pane\) refused: .*blink.*; the engine drew its own$/)
  expect(lines().join('\n')).toMatch(/a hook returned a tree that does not validate[^]*the pane was closed/)
})

test("a Client ticks on the world's clock", async () => {
  const files = {
    'hooks/tick.tsx': `export default (props, s) => {
      if (s.state === undefined) { s.setState(0); s.every(100, () => s.setState(s.state + 1)) }
      return s.elements.Text({ children: props + s.state + '/' + s.columns }) }`,
  }
  const { runtime, sleeps, stale } = await open(
    `export const register = on => { on('ui.render', ($, e) => {
      const { Client } = $.ui.resolve(e); return <Client key="c" module="./tick.tsx" props="n" /> }) }`,
    { files },
  )
  await runtime.render(PANE)
  const draw = () => runtime.drawClient({ ...PANE, plugin: 'sample', key: 'c' }, { columns: 7, rows: 1 })
  expect((await draw()).tree.children).toEqual(['n0/7'])
  sleeps[0].wake()
  await runtime.idle()
  expect(stale.at(-1)).toEqual({ surface: 'terminal', component: 'Pane', requestId: 'p', isClientOnly: true })
  expect((await draw()).tree.children).toEqual(['n1/7'])
})

test("the floor's chunks stream up through a hook", async () => {
  const { runtime } = await open(`export const register = on => { on('turn.step', async function* ($, e, next) {
    for await (const chunk of next(e)) yield { ...chunk, text: chunk.text.toUpperCase() } }) }`)
  const result = { turnId: 't', index: 0, answer: 'ab', toolUses: [] }
  const chunks = []
  const floor = ({ emit }) => (emit({ kind: 'text', text: 'a' }), emit({ kind: 'text', text: 'b' }), result)
  expect(await runtime.raise('turn.step', {}, { floor, onChunk: chunk => chunks.push(chunk.text) })).toEqual(result)
  expect(chunks).toEqual(['A', 'B'])
})

test('a register that throws is a problem with its place', async () => {
  await expect(open(`export function register(on) {\n throw new Error('boom') }`)).rejects.toMatchObject({
    name: 'Problem',
    message: 'sample: hooks module did not load: boom',
    place: { line: 2 },
  })
})

test.each([
  ['an endless loop', 'for (;;);', /^sample: its command\.run hook ran for 5 s/],
  ['typed arrays', 'const all = []; for (;;) all.push(new Uint8Array(2 ** 24).fill(1))', /command\.run hook took/],
  [
    'an endless chain of calls',
    'for (;;) await Promise.all(Array.from({ length: 999 }, () => $.session.id()))',
    /session\.id/,
  ],
])('%s is stopped by name, and the next runtime works', async (_, body, message) => {
  const { run, log } = await open(`export const register = on => { on('command.run', async $ => { ${body} }) }`)
  await expect(run()).rejects.toThrow(message)
  expect(log.at(-1).fault).toMatchObject({ kind: 'stopped', plugin: 'sample' })
  const next = await open(`export const register = on => { on('command.run', () => ({ text: 'fine' })) }`)
  expect(await next.run()).toBe('fine')
})

test('what a hook printed just before its endless loop is in the log', async () => {
  const { run, lines } = await open(
    `export const register = on => { on('command.run', () => { console.log('last words'); for (;;); }) }`,
  )
  await expect(run()).rejects.toThrow(/ran for 5 s/)
  expect(lines()).toContain('sample: last words')
})

test('exports are read as data, with RegExps kept', async () => {
  const mod = await loadMod(makeMod(`export const register = () => {}; export const tests = [{ pattern: /a/i }]`))
  expect(await host.readExports(mod.modules[0], ['tests', 'stories'])).toEqual({ tests: [{ pattern: /a/i }] })
})

test("a held child's start, input and output pass through the hooks on process.spawn", async () => {
  const pieces = [{ stream: 'stdout', text: 'pong' }, { exit: { code: 0, signal: null } }]
  const sent = []
  const answers = {
    'process.open': () => ({ pid: 7 }),
    'process.read': () => pieces.shift(),
    'process.send': e => void sent.push(e),
  }
  const { run } = await open(
    `export const register = on => {
      on('process.spawn', async function* ($, e, next) {
        for await (const piece of next(e.input ? { ...e, input: e.input + '!' } : e)) yield { ...piece, text: piece.text.toUpperCase() } })
      on('command.run', async $ => {
        const { token, pid } = await $.process.open({ argv: ['cat'] })
        await $.process.send({ token, base64: btoa('ping') })
        const refusal = await $.process.signal({ token, signal: 'HUP' }).catch(error => error.message)
        const reads = []
        for (const as of ['bytes', 'text', 'text']) reads.push(await $.process.read({ token, as }).catch(error => error.message))
        return { text: JSON.stringify([pid, refusal, ...reads]) } }) }`,
    { floor: ({ event, input }) => ({ value: answers[event](input) }) },
  )
  expect(JSON.parse(await run())).toEqual([
    7,
    expect.stringContaining('signal must be "SIGTERM"'),
    { stream: 'stdout', base64: btoa('PONG') },
    { exit: { code: 0, signal: null } },
    expect.stringContaining('still open'),
  ])
  expect(sent).toEqual([{ text: 'ping!', subject: { argv: ['cat'], cwd: expect.any(String), pid: 7 } }])
})

test("console prints a frozen context's values plainly", async () => {
  const { run, lines } = await open(`export const register = on => { on('command.run', () => {
    console.log({ list: [{ f() {} }] }, new Date(0), new TypeError('no'), new Set([1])); return {} }) }`)
  await run()
  expect(lines()).toContain(
    'sample: { list: [ { f: [Function: f] } ] } 1970-01-01T00:00:00.000Z TypeError: no Set(1) { 1 }',
  )
})

test('a runtime that was prepared ahead has its own clock, console, timers and globals', async () => {
  const source = `export const register = on => { on('command.run', () => {
    console.log('heard'); setTimeout(() => {}, 70); globalThis.runs = (globalThis.runs ?? 0) + 1
    return { text: JSON.stringify([Date.now(), performance.now(), Math.random(), globalThis.runs]) } }) }`
  const observe = async () => {
    let now = 5000
    const sleeps = []
    const { run, runtime, lines } = await open(source, {
      clock: { now: () => now, sleep: ms => new Promise(() => sleeps.push(ms)) },
    })
    now += 250
    const values = JSON.parse(await run())
    await runtime.idle()
    return { values, sleeps, printed: lines().filter(line => line.endsWith('heard')).length }
  }
  const unprepared = await observe()
  expect(unprepared).toEqual({ values: [5250, 250, expect.any(Number), 1], sleeps: [70], printed: 1 })
  host.prepare(2)
  expect([await observe(), await observe(), await observe()]).toEqual([unprepared, unprepared, unprepared])
})
