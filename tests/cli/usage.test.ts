import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { makeFolder, makeMod, modstage, ROOT } from '../support/cli.ts'
import { LIST_SOURCE, snap } from '../support/snapshot-mod.ts'

const COMMANDS = ['preview', 'snap', 'merge', 'test', 'validate', 'render', 'audit', 'verify', 'import', 'init']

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

describe('init', () => {
  test('writes stories that snap can play, and a workflow at the root of the repository', async () => {
    const repository = makeFolder({ '.git/HEAD': '' })
    const mod = join(repository, 'my mods', 'list')
    cpSync(makeMod(LIST_SOURCE), mod, { recursive: true })
    expect((await modstage(['init', mod])).code).toBe(0)

    const stories = JSON.parse(readFileSync(join(mod, 'stories', 'starter.stories.json'), 'utf8'))
    expect(stories[0]).toMatchObject({ version: 1, steps: [{ command: 'list' }] })
    expect((await snap(mod, ['--update', '--surface', 'terminal'])).statuses).toEqual(stories.map(() => 'written'))
    expect(readFileSync(join(repository, '.github', 'workflows', 'modstage.yml'), 'utf8')).toContain(
      'MOD: "my mods/list"',
    )
  })

  test('overwrites nothing', async () => {
    const mod = makeMod(LIST_SOURCE, { '.git/HEAD': '' })
    await modstage(['init', mod])
    const files = { 'stories/starter.stories.json': '{ "name": "mine" }', '.github/workflows/modstage.yml': '# mine' }
    for (const [file, content] of Object.entries(files)) writeFileSync(join(mod, file), content)
    await modstage(['init', mod])
    for (const [file, content] of Object.entries(files)) expect(readFileSync(join(mod, file), 'utf8')).toBe(content)
  })
})

test('the examples match their committed snapshots', async () => {
  const { code, results } = await snap(join(ROOT, 'examples'))
  expect(results.filter(({ status }) => status !== 'pass')).toEqual([])
  expect(new Set(results.map(({ surface }) => surface)).size).toBe(4)
  expect(code).toBe(0)
})
