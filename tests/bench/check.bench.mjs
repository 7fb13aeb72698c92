// `check` on an example that has tests and baselines, against its four commands run one after another.
import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { timeNode } from './time-process.mjs'
import { median, row } from './rows.mjs'

const CLI = fileURLToPath(new URL('../../bin/modstage.js', import.meta.url))
const EXAMPLE = fileURLToPath(new URL('../../examples/command-guard', import.meta.url))
const ROUNDS = 3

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
    return [row('`check`, against its four commands in turn', median(together), median(apart), 's', 0.7)]
  } finally {
    rmSync(mod, { recursive: true, force: true })
  }
}
