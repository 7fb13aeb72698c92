// `check` on an example that has tests and baselines, against its four commands run one after another.
import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { timeNode } from './time-process.mjs'

const CLI = fileURLToPath(new URL('../../bin/modstage.js', import.meta.url))
const EXAMPLE = fileURLToPath(new URL('../../examples/command-guard', import.meta.url))
const ROUNDS = 3

const median = values => values.toSorted((a, b) => a - b)[values.length >> 1]

export default async () => {
  const mod = mkdtempSync(join(tmpdir(), 'modstage-bench-'))
  try {
    cpSync(EXAMPLE, mod, { recursive: true })
    await timeNode([CLI, 'snap', mod, '--update', '--pixels', 'require'])
    const [together, apart] = [[], []]
    for (let round = 0; round < ROUNDS; round++) {
      together.push((await timeNode([CLI, 'check', mod])).seconds)
      let seconds = 0
      for (const part of ['validate', 'test', 'audit', 'snap']) seconds += (await timeNode([CLI, part, mod])).seconds
      apart.push(seconds)
    }
    const [ours, peer] = [median(together), median(apart)]
    const name = '`check`, against its four commands in turn'
    return [{ name, ours, peer, unit: 's', ratio: ours / peer, target: '≤ 0.7', isMet: ours / peer <= 0.7 }]
  } finally {
    rmSync(mod, { recursive: true, force: true })
  }
}
