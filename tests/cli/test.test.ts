import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { CLI, jsonLines, makeFolder, makeMod, modstage } from '../support/cli.ts'

const KIT = `import { describe, expect, test } from 'claude-code/testing'
const run = async ($, command = 'go') => (await $.command.run({ command, args: '' })).text
`
const HELLO = `export const register = on => { on('command.run', () => ({ text: 'hello' })) }`
const modWith = (tests, source = HELLO) => makeMod(source, { 'tests/a.test.ts': KIT + tests })
const verdicts = async (...args) => jsonLines((await modstage(['test', '--json', ...args])).stdout)

test('a failure shows its source, and the summary counts each status', async () => {
  const mod = modWith(`test('greets', async $ => expect(await run($)).toBe('hello'))
describe('group', () => test('differs', async ($: unknown) => {
  expect(await run($)).toBe('bye')
}))`)
  const { stdout, code } = await modstage(['test'], { cwd: mod })
  expect(stdout).toMatch(/PASS {2}greets[^]*FAIL {2}group > differs/)
  expect(stdout).toMatch(/Expected: "bye"\s+Received: "hello"/)
  expect(stdout).toMatch(/> 5 \| {3}expect\(await run\(\$\)\)\.toBe\('bye'\)[^]*at tests.a\.test\.ts:5:/)
  expect(stdout).toContain('2 tests: 1 passed, 1 failed, 0 errors, 0 skipped')
  expect(code).toBe(1)
  expect(await verdicts(mod, '--grep', '^group')).toMatchObject([
    { id: 'tests/a.test.ts > group > differs', status: 'fail', expected: '"bye"' },
  ])
})

test('an empty floor names the event, and the hooks that were skipped', async () => {
  const source = `export const register = on => { on('command.run', async ($, e, next) => (await $.clock.now(), next(e))) }`
  const [{ reason }] = await verdicts(modWith(`test('t', $ => run($))`, source))
  expect(reason).toMatch(
    /no implementation for command\.run[^]*the engine reported:\n.*sample's command\.run hook.*clock\.now/,
  )
})

test("a refused mount shows the element's path and source line, and the call", async () => {
  const source = `export const register = on => { on('ui.render', ($, e) => {
    const { Box, Text } = $.ui.resolve(e)
    return <Box>
      <Text blink>a</Text></Box> }) }`
  const tests = `test('t', async $ => {
    await $.ui.mount({ plugin: 'sample', surface: 'terminal', component: 'Pane', props: {} }) })`
  const { stdout } = await modstage(['test', modWith(tests, source)])
  expect(stdout).toMatch(/sample: returned a tree Pane refuses: .*blink[^]*At Box > Text\[0\]/)
  expect(stdout).toMatch(/> 4 \| +<Text blink>[^]*register\.tsx:4:7\n.*a\.test\.ts:4:/)
})

test('the debug log has the lines that people search for', async () => {
  const source = `export function register(on) {
    on('session.start', () => JSON.parse('{oops'))
    on('command.run', () => ({ text: 'hello' }))
    on('ui.render', { component: 'Pane' }, ($, e) => $.ui.resolve(e).Text({ children: 'x'.repeat(100_001) }))
    on('ui.render', { component: 'AbovePrompt' }, ($, e) => $.ui.resolve(e).Text({ blink: true }))
  }`
  const mod = modWith(
    `test('t', async $ => {
      await $.session.start({ cwd: '/' }).catch(() => {})
      await run($)
      for (const component of ['Pane', 'AbovePrompt'])
        await $.ui.mount({ plugin: 'sample', surface: 'terminal', component, props: {} }).catch(() => {})
    })`,
    source,
  )
  const file = join(mod, 'debug.log')
  const { stderr } = await modstage(['test', mod, '--debug', 'ui', '--debug-file', file])
  expect(stderr).toMatch(/100001 characters of text are drawn up to the first 100000[^]*nothing was drawn/)
  expect(readFileSync(file, 'utf8')).toBe(stderr)
  const all = (await modstage(['test', mod, '--debug'])).stderr
  expect(all).toMatch(/loaded .* events: session\.start,command\.run,ui\.render/)
  expect(all).toMatch(/hook failed: sample: errorKind=SyntaxError errorChars=\d+ .*\n.*hook skipped: threw SyntaxError/)
  expect(all).toMatch(/answered command\.run without next\(\)/)
  expect(all).toMatch(/a hook returned a tree that does not validate.*\n.*ui\.render \(AbovePrompt\) refused: /)
})

test('a test that runs away fails by name, and the rest still run', async () => {
  const source = `export function register(on) {
    on('command.run', { command: 'loop' }, () => { for (;;); })
    on('command.run', { command: 'storm' }, async () => { for (;;) await null })
    on('command.run', { command: 'hog' }, () => { const all = []; for (;;) all.push(new Array(2 ** 20).fill(1.5)) })
    on('command.run', { command: 'recursion' }, () => { const dive = () => dive() + 1; return dive() })
    on('command.run', { command: 'flood' }, () => { for (let n = 0; n < 1e6; n++) console.log(n); return { text: 'done' } })
  }`
  const tests = `for (const name of ['loop', 'storm']) test(name, { timeoutMs: 100 }, $ => run($, name))
    for (const name of ['hog', 'recursion', 'flood']) test(name, { timeoutMs: 60_000 }, $ => run($, name))
    test('never', { timeoutMs: 50 }, () => new Promise(() => {}))
    test('last', () => expect(1).toBe(1))`
  const records = await verdicts(modWith(tests, source))
  expect(records.map(({ status, reason }) => `${status} ${reason}`)).toEqual([
    expect.stringMatching(/^fail sample: its command\.run hook ran for 2 s/),
    expect.stringMatching(/^fail sample: its command\.run hook ran for 2 s/),
    expect.stringMatching(/^fail sample: its command\.run hook took the mods' memory past/),
    expect.stringMatching(/^fail [^]*sample's command\.run hook was skipped: Maximum call stack/),
    'pass null',
    expect.stringMatching(/^fail .*timed out after 50 ms/),
    'pass null',
  ])
})

test('a call or an event that is newer than we know fails by name, with the version', async () => {
  const call = `export const register = on => { on('command.run', async $ => ({ text: await $.ui.hologram() })) }`
  const [{ reason }] = await verdicts(modWith(`test('t', $ => run($))`, call))
  expect(reason).toMatch(/\$\.ui\.hologram.*2\.1\.358/)
  const [hooked] = await verdicts(modWith(`test('t', ($, on) => (on('ui.hologram', () => ({})), run($)))`))
  expect(hooked.reason).toMatch(/ui\.hologram.*2\.1\.358/)
})

test('a mod that does not load fails only the tests that call $, and a broken file only itself', async () => {
  const mod = makeMod('export const register = on => { const alias = on }', {
    'a.test.ts': `${KIT} test('pure', () => {}); test('calls', $ => run($))`,
    'b.test.ts': 'const = 1',
    'c.test.ts': '',
  })
  const records = await verdicts(mod)
  expect(records.map(({ status }) => status)).toEqual(['pass', 'fail', 'error', 'error'])
  expect(records[1].reason).toMatch(/did not load: .*register\.tsx:1/)
})

test('a folder of mods runs each, and one with no test at all is a failure', async () => {
  const files = ['one', 'two'].flatMap(name => [
    [`${name}/.claude-plugin/plugin.json`, { name }],
    [`${name}/hooks/hooks.json`, { modules: ['./register.ts'] }],
    [`${name}/hooks/register.ts`, HELLO],
    [`${name}/a.test.ts`, `${KIT} test('t', $ => run($))`],
  ])
  expect((await verdicts(makeFolder(Object.fromEntries(files)))).map(({ id }) => id)).toEqual([
    'one/a.test.ts > t',
    'two/a.test.ts > t',
  ])
  expect(await modstage(['test', makeMod(HELLO)])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('no tests'),
  })
})

test("$.plugin.root is the link's path for a mod opened through one", async () => {
  const source = `export const register = on => { on('command.run', $ => ({ text: $.plugin.root })) }`
  const link = join(makeFolder(), 'link')
  symlinkSync(
    modWith(`test('t', async $ => expect(await run($)).toBe(${JSON.stringify(link)}))`, source),
    link,
    'junction',
  )
  expect(await verdicts(link)).toMatchObject([{ status: 'pass' }])
})

test("a test's text cannot drive the terminal or a CI log", async () => {
  const mod = modWith(
    String.raw`test('\u001b[2J', () => { console.log('::error::\u009b'); throw new Error('##[group]\u001b]0;x') })`,
  )
  for (const flags of [[], ['--json']]) {
    const { stdout, stderr } = await modstage(['test', mod, ...flags])
    expect(stdout + stderr).not.toMatch(/[\u001b\u009b]|^\s*::|##\[/m)
  }
})

test('--watch runs again after a save', async () => {
  const mod = modWith(`test('t', async $ => expect(await run($)).toBe('hello'))`)
  const child = spawn(process.execPath, [CLI, 'test', mod, '--watch', '--json'])
  let output = ''
  child.stdout.on('data', text => (output += text))
  try {
    await once(child.stderr, 'data')
    await vi.waitFor(
      () => {
        writeFileSync(join(mod, 'hooks', 'register.tsx'), HELLO.replace('hello', 'bye'))
        expect(output).toMatch(/"pass"[^]*"fail"/)
      },
      { timeout: 60_000, interval: 500 },
    )
  } finally {
    child.kill()
  }
})

test.skipIf(process.platform !== 'linux')('a mod in an endless loop ends when modstage is killed', async () => {
  const mod = modWith(`test('first', () => {}); test('loop', { timeoutMs: 600_000 }, () => { for (;;); })`)
  const parent = spawn(process.execPath, [CLI, 'test', mod, '--json'])
  await once(parent.stdout, 'data')
  const [child] = readFileSync(`/proc/${parent.pid}/task/${parent.pid}/children`, 'utf8').split(' ')
  expect(readFileSync(`/proc/${child}/environ`, 'utf8')).not.toMatch(/HOME=|PATH=/)
  parent.kill('SIGKILL')
  const isRunning = () =>
    existsSync(`/proc/${child}`) && !/^State:\s+Z/m.test(readFileSync(`/proc/${child}/status`, 'utf8'))
  await vi.waitFor(() => expect(isRunning()).toBe(false), { timeout: 30_000 })
})

test('a sleep that outlasts its test fails the file unless it is caught, as in Claude Code', async () => {
  const leaving = sleep => `
    import { mock, test } from 'claude-code/testing'
    const register = on => void on('command.run', $ => (${sleep}, {}))
    test('leaves', { plugins: [{ name: 'a', register }] }, async ($, on) => {
      mock.clock(on)
      await $.command.run({ command: 'go', args: '' })
    })`
  const mod = makeMod('export function register() {}', {
    'tests/caught.test.ts': leaving('$.clock.sleep(5).catch(() => {})'),
    'tests/loose.test.ts': leaving('$.clock.sleep(5)'),
  })
  const { code, stdout } = await modstage(['test', mod])
  expect(stdout).toMatch(/loose\.test\.ts[^]*\$\.clock\.sleep outlasted its test/)
  expect([code, stdout]).toEqual([1, expect.stringContaining('2 passed, 0 failed, 1 error')])
})

test('files that run side by side are reported in their order, each with what it printed', async () => {
  const file = (name, waitMs) =>
    `${KIT}test('${name}', async () => { await new Promise(done => setTimeout(done, ${waitMs})); console.log('from ${name}') })`
  const mod = makeMod(HELLO, {
    'tests/a.test.ts': file('first', 1000),
    'tests/b.test.ts': file('second', 0),
    'tests/c.test.ts': 'test(',
    'tests/d.test.ts': file('fourth', 0),
  })
  const { stdout, code } = await modstage(['test', mod])
  expect(stdout).toMatch(
    /from first[^]*PASS {2}first[^]*from second[^]*PASS {2}second[^]*the file loads[^]*from fourth[^]*PASS {2}fourth/,
  )
  expect(code).toBe(1)
})
