import { join } from 'node:path'
import { expect, test } from 'vitest'
import { modstage, ROOT } from '../support/cli.ts'
import { snap } from '../support/snapshot-mod.ts'

const COMMANDS = [
  'preview',
  'snap',
  'merge',
  'test',
  'validate',
  'render',
  'audit',
  'verify',
  'import',
  'init',
  'check',
  'stories',
  'guide',
]

test.each(COMMANDS)('%s --help has an example', async name => {
  const { code, stdout } = await modstage([name, '--help'])
  expect(code).toBe(0)
  expect(stdout).toMatch(/Examples\n {2}modstage /)
})

test('--version names the Claude Code build that is modelled', async () => {
  expect((await modstage(['--version'])).stdout).toMatch(/^modstage \d+\.\d+\.\d+ \(models Claude Code 2\.1\.358\)\n$/)
})

test.each([
  [['snpa'], 'Did you mean "snap"?'],
  [['render', '--fromat', 'text'], 'Did you mean "--format"?'],
  [['render', '--format'], '--format needs a value'],
  [['snap', 'a', 'b'], 'does not expect "b"'],
])('%j exits 2', async (args, said) => {
  expect(await modstage(args)).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(said) })
})

test('NO_COLOR wins over FORCE_COLOR', async () => {
  expect((await modstage(['snpa'], { env: { NO_COLOR: '', FORCE_COLOR: '1' } })).stderr).toContain('\u001b[')
  expect((await modstage(['snpa'], { env: { NO_COLOR: '1', FORCE_COLOR: '1' } })).stderr).not.toContain('\u001b[')
})

test('the examples match their committed snapshots', async () => {
  const { code, results } = await snap(join(ROOT, 'examples'))
  expect(results.filter(({ status }) => status !== 'pass')).toEqual([])
  expect(new Set(results.map(({ surface }) => surface)).size).toBe(4)
  expect(code).toBe(0)
})
