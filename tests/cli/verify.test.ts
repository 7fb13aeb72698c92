import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync, existsSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { describe, expect, test, vi } from 'vitest'
import { CLI, fixture, makeFolder, makeMod, modstage } from '../support/cli.ts'

const REAL_CLAUDE = process.env.MODSTAGE_CLAUDE && resolve(process.env.MODSTAGE_CLAUDE)
const isWindows = process.platform === 'win32'

const SOURCE = `
  export function register(on) {
    on('ui.render', { component: 'AbovePrompt' }, ($, e) => {
      const { Box, Text } = $.ui.resolve(e)
      return <Box borderStyle="round"><Text color="red">apples 漢字</Text></Box>
    })
  }`
const sampleMod = (files = {}) =>
  makeMod(SOURCE, {
    'stories/band.stories.json': { name: 'band', columns: 60, surfaces: ['terminal'] },
    'tests/a.test.ts': `
      import { describe, expect, test } from 'claude-code/testing'
      describe('sums', () => {
        test('right', () => expect(1 + 1).toBe(2))
        test('wrong', () => expect(1 + 1).toBe(3))
      })`,
    ...files,
  })

/** An executable Node script. `note` keeps a value for the test to read. */
function script(body) {
  const folder = makeFolder({
    claude: `#!/usr/bin/env node
      const fs = require('node:fs'), { spawn, spawnSync } = require('node:child_process')
      const args = process.argv.slice(2)
      const note = value => fs.writeFileSync(__dirname + '/note.json', JSON.stringify(value))
      ${body}`,
  })
  const file = join(folder, 'claude')
  chmodSync(file, 0o755)
  return { file, note: () => JSON.parse(readFileSync(join(folder, 'note.json'), 'utf8')) }
}

/** Stands in for Claude Code, and runs `body` for anything but --version. */
const fakeClaude = body => script(`if (args[0] === '--version') console.log('9.9.9 (Claude Code)'); else { ${body} }`)
const only = check => ['--skip', ['validate', 'tests', 'trees', 'terminal'].filter(other => other !== check).join()]

function isRunning(pid) {
  try {
    process.kill(pid, 0)
    // A container with no init process keeps the dead.
    return !existsSync(`/proc/${pid}/stat`) || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'))
  } catch {
    return false
  }
}

test.each([
  [[], 'verify needs --claude PATH'],
  [['--claude', 'no-such-file'], 'is not an executable file'],
  [['--claude', process.execPath], 'is not Claude Code'],
  [['--claude', 'x', '--skip', 'termnal'], 'terminal'],
])('%j is a misuse', async (args, message) => {
  const { code, stderr } = await modstage(['verify', sampleMod(), ...args])
  expect([code, stderr]).toEqual([2, expect.stringContaining(message)])
})

describe.skipIf(isWindows)('with a stand-in for Claude Code', () => {
  test('it gets a copy of the mod, a throwaway home and no variable of ours, and leaves nothing behind', async () => {
    const claude = fakeClaude(`
      const child = spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { stdio: 'inherit' })
      child.unref()
      note({ args, env: process.env, pid: child.pid })`)
    const mod = sampleMod()
    const env = { ANTHROPIC_API_KEY: 'private', OTHER: 'private', CC_ENV: 'OTHER=private' }
    const { code, stdout } = await modstage(['verify', mod, '--claude', claude.file, ...only('validate')], { env })

    const seen = claude.note()
    expect(JSON.stringify(seen)).not.toContain('private')
    expect(seen.args).not.toContain(mod)
    expect(seen.env.ANTHROPIC_BASE_URL).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/)
    expect(seen.env.CC_HOME).toBe(seen.env.HOME)
    expect(seen.env.CC_ENV.split(' ')).toContain('ANTHROPIC_API_KEY=sk-ant-placeholder')
    expect([existsSync(seen.env.HOME), isRunning(seen.pid)]).toEqual([false, false])
    expect(stdout).toMatch(/models Claude Code \d+\.\d+\.\d+\nClaude Code 9\.9\.9/)
    expect([code, stdout]).toEqual([1, expect.stringContaining('- no report (exit 0)')])
  })

  test('Ctrl+C ends it and removes its home', async () => {
    const claude = fakeClaude('note({ pid: process.pid, home: process.env.HOME }); setInterval(() => {}, 1000)')
    const cli = spawn(process.execPath, [CLI, 'verify', sampleMod(), '--claude', claude.file], { stdio: 'ignore' })
    const { pid, home } = await vi.waitFor(claude.note, { timeout: 120_000 })
    cli.kill('SIGINT')
    expect((await once(cli, 'exit'))[0]).toBe(130)
    await vi.waitFor(() => expect([isRunning(pid), existsSync(home)]).toEqual([false, false]), { timeout: 20_000 })
  })

  test('a test with another verdict is a mismatch, and one that fails in both is not', async () => {
    const report = 'tests/a.test.ts:\n(fail) sums > right [1.00ms]\n  no \x1b[2J\n(fail) sums > wrong [2.00ms]\n  no'
    const claude = fakeClaude(`console.log(${JSON.stringify(report)})`)
    const { code, stdout } = await modstage(['verify', sampleMod(), '--claude', claude.file, ...only('tests')])
    expect(stdout).toContain('1 of 2 test verdicts differs')
    expect(stdout).toMatch(/sums > right\n +- fail: no \\u001b\[2J\n +\+ pass/)
    expect(code).toBe(1)
  })

  test("a tree that only the real kit refuses is a mismatch, and the kit is not given the mod's code", async () => {
    const claude = fakeClaude(`
      note(fs.readdirSync(args[2] + '/hooks').map(name => fs.readFileSync(args[2] + '/hooks/' + name, 'utf8')).join())
      console.log('(fail) case 0\\n  no more round borders')`)
    const { code, stdout } = await modstage(['verify', sampleMod(), '--claude', claude.file, ...only('trees')])
    expect(stdout).toMatch(
      /band > start > terminal > dark > AbovePrompt\n +- refused: no more round borders\n +\+ accepted/,
    )
    expect(claude.note()).toMatch(/borderStyle\W+round/)
    expect(claude.note()).not.toContain('<Box')
    expect(code).toBe(1)
  })
})

describe.skipIf(!REAL_CLAUDE)('with the build that MODSTAGE_CLAUDE names', { timeout: 900_000 }, () => {
  test('the examples agree', async () => {
    const { code, stdout } = await modstage(['verify', 'examples', '--claude', REAL_CLAUDE])
    expect([code, stdout]).toEqual([0, expect.stringContaining('modstage agrees with Claude Code')])
    for (const check of ['validate', 'trees', 'terminal']) expect(stdout).toContain(`✓ ${check}`)
  })

  test('tests that must fail do so in both kits', async () => {
    const { code, stdout } = await modstage(['verify', fixture('must-fail'), '--claude', REAL_CLAUDE, ...only('tests')])
    expect([code, stdout]).toEqual([0, expect.stringContaining('12 test verdicts the same')])
  })

  test.skipIf(isWindows).each([
    ['a character', 'apples', 'applez', /- row 1 +\|│applez 漢字.*\n +\+ row 1 +\|│apples 漢字/],
    ['a colour', '"red"', '"blue"', /- row 1 .* column 1: fg #3e63dd\n +\+ row 1 .* column 1: fg #e5484d/],
  ])('a frame with %s altered fails', async (_, from, to, diff) => {
    // The real build, behind a wrapper that tampers with each tree on its way in.
    const claude = script(`
      if (args[0] === '--plugin-dir') {
        const hooks = args[1] + '/hooks/register.js'
        const tampered = ${JSON.stringify(`JSON.parse(text.replace('${from}', '${to}'))`)}
        fs.writeFileSync(hooks, fs.readFileSync(hooks, 'utf8').replace('JSON.parse(text)', tampered))
      }
      spawnSync(${JSON.stringify(REAL_CLAUDE)}, args, { stdio: 'inherit' })`)
    const { code, stdout } = await modstage(['verify', sampleMod(), '--claude', claude.file, ...only('terminal')])
    expect(stdout).toMatch(diff)
    expect(code).toBe(1)
  })
})
