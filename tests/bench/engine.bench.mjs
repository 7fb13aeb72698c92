// `modstage test` and `validate` beside Claude Code's, and its memory as the number of tests grows.
import { spawnSync } from 'node:child_process'
import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { timeNode } from './time-process.mjs'
import { writeFiles } from './write-files.mjs'

const CLI = fileURLToPath(new URL('../../bin/modstage.js', import.meta.url))
const fixture = name => fileURLToPath(new URL(`../fixtures/${name}`, import.meta.url))
const MAX_MEMORY_RATIO = 1.5

/** The last test waits long enough for the memory to be sampled. */
function writeMod(folder, count, pauseMs = 0) {
  const files = {
    '.claude-plugin/plugin.json': '{ "name": "counter", "version": "1.0.0", "description": "Counts presses" }',
    'hooks/hooks.json': '{ "modules": ["./register.tsx"] }',
    'hooks/register.tsx': `let count = 0
      export function register(on) {
        on('ui.render', { component: 'Pane' }, ($, e) => {
          const { Button } = $.ui.resolve(e)
          return <Button key="add" label={String(count)} onPress={() => (count++, $.ui.invalidate('ui.render'))} />
        })
      }`,
    'tests/counter.test.ts': `import { expect, test } from 'claude-code/testing'
      for (let n = 1; n <= ${count}; n++) test('counts ' + n, async $ => {
        const ui = await $.ui.mount({ plugin: 'counter', surface: 'terminal', component: 'Pane', props: {} })
        await ui.press({ key: 'add' })
        expect((await ui.find({ key: 'add' })).text).toBe('1')
        if (n === ${count} && ${pauseMs}) await new Promise(resolve => setTimeout(resolve, ${pauseMs}))
      })`,
  }
  return writeFiles(folder, files)
}

function secondsOf(command, args) {
  const started = performance.now()
  const { status, stdout, stderr } = spawnSync(command, args, { encoding: 'utf8' })
  if (status !== 0) throw new Error(`${args.join(' ')} exited with ${status}:\n${`${stdout}${stderr}`.slice(-2000)}`)
  return (performance.now() - started) / 1000
}

/** The two take turns, so that a busy moment slows both. Each figure is a median. */
function race(name, folder, claude, rounds, target, command = 'test') {
  const times = Array.from({ length: rounds }, () => [
    secondsOf(process.execPath, [CLI, command, folder]),
    secondsOf(claude, ['plugin', command, folder]),
  ])
  const [ours, peer] = [0, 1].map(side => times.map(pair => pair[side]).sort((a, b) => a - b)[rounds >> 1])
  const ratio = ours / peer
  return { name: `${command}, ${name}`, ours, peer, unit: 's', ratio, target: `≤ ${target}`, isMet: ratio <= target }
}

async function memoryRow(folder) {
  const peakOf = async count => (await timeNode([CLI, 'test', writeMod(join(folder, `${count}`), count, 1500)])).peakMb
  const [peer, ours] = [await peakOf(100), await peakOf(1000)]
  const ratio = ours / peer
  const name = 'test, memory of 1,000 tests beside 100'
  return {
    name,
    ours,
    peer,
    unit: 'MB',
    ratio,
    target: `≤ ${MAX_MEMORY_RATIO}`,
    isMet: ratio <= MAX_MEMORY_RATIO,
    peakMb: ours,
  }
}

export default async function ({ claude }) {
  const folder = mkdtempSync(join(tmpdir(), 'modstage-bench-'))
  try {
    const races = claude
      ? [
          race('the engine suite', fixture('engine'), claude, 3, 0.5),
          race('the trees suite', fixture('trees'), claude, 1, 0.5),
          race('a mod with one test', writeMod(join(folder, 'one'), 1), claude, 9, 1.5),
          race('a mod with a shader', fixture('../../examples/tide'), claude, 9, 0.5, 'validate'),
        ]
      : []
    return [...races, await memoryRow(folder)]
  } finally {
    rmSync(folder, { recursive: true, force: true })
  }
}
