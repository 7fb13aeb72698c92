import { expect, test } from 'vitest'
import { fixture, jsonLines, makeFolder, makeMod, modstage } from '../support/cli.ts'

test('lists what a mod hooks, calls and keeps, and says what it leaves out', async () => {
  const { code, stdout } = await modstage(['validate', fixture('validate', 'state-atoms')])
  expect(code).toBe(0)
  expect(stdout).toContain('types ./types/index.d.ts declares state: state-atoms.count, state-atoms.seen')
  expect(stdout).toContain('./register.ts hooks: session.start')
  expect(stdout).toContain('./register.ts calls: $.state.get, $.state.set')
  expect(stdout).toContain('./register.ts state writes: state-atoms.count\n')
  expect(stdout).toContain('./register.ts state reads: state-atoms.count, state-atoms.seen')
  expect(stdout).toContain('left to `claude plugin validate`')
})

test('an error has its line and its fix', async () => {
  const { code, stdout } = await modstage(['validate'], { cwd: fixture('validate', 'event-twice') })
  expect(code).toBe(1)
  expect(stdout).toMatch(/error: on\("turn.start"\) is registered twice.*\n +at hooks.register.ts:\d+:\d+\n +Do both/)
})

test('--strict fails on a warning', async () => {
  const folder = fixture('validate', 'manifest-name-only')
  expect((await modstage(['validate', folder])).code).toBe(0)
  expect((await modstage(['validate', folder, '--strict'])).code).toBe(1)
})

test('says when a mod that passes will not load', async () => {
  const root = makeMod(`import { Register } from 'claude-code'\nexport const register: Register = () => {}`)
  const { code, stdout } = await modstage(['validate', root])
  expect(code).toBe(0)
  expect(stdout).toContain('will not load: "claude-code" exports no value named "Register"')
})

test("a mod's text cannot drive the terminal", async () => {
  const root = makeMod(`export const register = on => on('turn.start', $ => $.env.get('\\x1b[2J\\n::error::'))`)
  const { stdout } = await modstage(['validate', root])
  expect(stdout).toContain('env reads: \\u001b[2J')
  expect(stdout).not.toMatch(/^::/m)
})

test('a folder of mods gets a line of JSON for each', async () => {
  const { code, stdout } = await modstage(['validate', fixture('validate'), '--json'])
  expect(code).toBe(1)
  expect(new Set(jsonLines(stdout).map(report => report.success))).toEqual(new Set([true, false]))
})

test('a folder that is no mod gets no stack trace', async () => {
  const { code, stderr } = await modstage(['validate', makeFolder()])
  expect(code).toBe(2)
  expect(stderr).toContain('This folder is no mod')
  expect(stderr).not.toMatch(/\.js:\d+/)
})
