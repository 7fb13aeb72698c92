import { execFileSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { chmodSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { findBrowser } from '../../app/headless/browser/find-browser.ts'
import { CLI, jsonLines, makeFolder } from '../support/cli.ts'
import { baselines, editSource, listMod, OPENED, snap } from '../support/snapshot-mod.ts'

const stories = (count, surface) =>
  Array.from({ length: count }, (_, index) => ({ ...OPENED, name: `story ${index}`, surfaces: [surface] }))

function processes() {
  const rows = execFileSync('ps', ['-A', '-ww', '-o', 'pid=,ppid=,state=,args='], { encoding: 'utf8' })
    .trim()
    .split('\n')
  return rows
    .map(row => /^\s*(\d+)\s+(\d+)\s+(\S+)\s+(.*)/.exec(row))
    .map(([, pid, parent, state, args]) => ({ pid: +pid, parent: +parent, state, args }))
}

const descendants = (pid, all = processes()) =>
  all.filter(({ parent }) => parent === pid).flatMap(child => [child, ...descendants(child.pid, all)])

/** Starts `snap --update`, and resolves once it has written its first baseline. */
async function underWay(mod, env = {}) {
  const child = spawn(process.execPath, [CLI, 'snap', mod, '--update', '--json'], { env: { ...process.env, ...env } })
  const run = { child, stdout: '', closed: once(child, 'exit') }
  child.stdout.on('data', text => (run.stdout += text))
  await once(child.stdout, 'data')
  return run
}

// These need `ps` and POSIX signals.
describe.skipIf(process.platform === 'win32')('an interrupted snap', () => {
  test.each(['SIGINT', 'SIGKILL'])('%s leaves no process behind', async signal => {
    const { child, closed } = await underWay(listMod(stories(50, 'desktop')))
    const started = descendants(child.pid).map(({ pid }) => pid)
    expect(started.length).toBeGreaterThan(2)
    child.kill(signal)
    await closed
    const alive = () => processes().filter(({ pid, state }) => started.includes(pid) && !state.startsWith('Z'))
    await expect.poll(alive, { timeout: 60_000, interval: 200 }).toEqual([])
  })

  test('a kill during --update leaves each baseline whole', async () => {
    const mod = listMod(stories(20, 'terminal'))
    await snap(mod, ['--update'])
    const names = Object.keys(baselines(mod))
    editSource(mod, 'Shopping', 'Shipping')
    const { child, closed } = await underWay(mod)
    child.kill('SIGKILL')
    await closed
    expect(Object.keys(baselines(mod))).toEqual(names)
    expect(new Set((await snap(mod)).statuses)).toEqual(new Set(['pass', 'fail']))
  })

  test('a browser that dies is started again, and the run passes', async () => {
    const run = await underWay(listMod(stories(12, 'desktop')))
    process.kill(
      descendants(run.child.pid).find(
        ({ args }) => args.includes('--remote-debugging-pipe') && !args.includes('--type='),
      ).pid,
      'SIGKILL',
    )
    expect((await run.closed)[0]).toBe(0)
    await expect.poll(() => jsonLines(run.stdout).map(({ status }) => status)).toEqual(Array(12).fill('written'))
  })

  test('a browser that fails twice on a frame is reported, and the rest go on', async () => {
    // Its pages get too small a heap to run in.
    const script = `#!/bin/sh\nexec "${await findBrowser()}" "$@" --js-flags=--max-heap-size=1\n`
    const browser = join(makeFolder({ browser: script }), 'browser')
    chmodSync(browser, 0o755)
    const { code, results } = await snap(listMod([{ ...OPENED, surfaces: ['desktop', 'terminal'] }]), ['--update'], {
      MODSTAGE_BROWSER: browser,
    })
    expect(results).toMatchObject([
      { status: 'error', reason: expect.stringContaining('failed twice') },
      { status: 'written' },
    ])
    expect(code).toBe(1)
  })
})
