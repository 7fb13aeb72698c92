import { resolve } from 'node:path'
import { SURFACES } from '../../../engine/protocol/surface.ts'
import { writeLcov } from '../../audit/coverage/lcov.ts'
import { shortPath } from '../../output/describe-problem.ts'
import { progressBar } from '../../output/progress-bar.ts'
import type { Command } from '../command.ts'
import { DEBUG_FLAGS, WORLD_FLAGS } from '../common-flags.ts'
import { openDebugLog } from '../debug-log.ts'
import { coverageTable } from '../print/coverage.ts'
import { printNote } from '../print/notes.ts'
import { choicesFlag, patternFlag, readGrants, wholeNumberFlag } from '../read-flags.ts'

export const command: Command = {
  usage: 'audit [mod]',
  summary: 'Explore the mod, at every size and on every surface, for faults that its stories miss',
  flags: [
    ['--strict', 'Fail on warnings too'],
    ['--surface <surface>', `Only these of ${SURFACES.join(', ')}; the terminal needs no browser`],
    ['--grep <pattern>', 'Only stories whose name matches'],
    ['--no-explore', "Play only the stories' own steps"],
    ['--seed <number>', 'Take another walk'],
    ['--coverage', 'List the lines and branches that nothing reached, and write .modstage/coverage/lcov.info'],
    ['--json', 'Print one JSON line for each finding'],
    // A sweep plays each story many times, so no real effect can be granted.
    ...WORLD_FLAGS.filter(([flag]) => flag.startsWith('--cwd')),
    ...DEBUG_FLAGS,
  ],
  examples: [
    'modstage audit my-mod',
    'modstage audit my-mod --surface terminal --coverage',
    'modstage audit --strict --json',
  ],
  async run([path = '.'], flags) {
    const options = {
      surfaces: choicesFlag(flags, 'surface', SURFACES),
      grep: patternFlag(flags, 'grep'),
      seed: wholeNumberFlag(flags, 'seed', [0, 1_000_000_000]),
      isExploring: flags['noExplore'] !== true,
      isCounting: flags['coverage'] === true,
      grants: readGrants(flags),
      onLog: openDebugLog(flags),
    }
    const isJson = flags['json'] === true
    const [{ findMods }, { hasFailedAudit, runAudit }, { printAudited, summariseAudit }] = await Promise.all([
      import('../../../engine/loader/find-mods.ts'),
      import('../../audit/run-audit.ts'),
      import('../print/audit.ts'),
    ])
    const bar = progressBar('passes')
    const run = await runAudit(findMods(path), {
      ...options,
      onProgress: bar.update,
      onResult(result) {
        bar.clear()
        printAudited(result, isJson)
      },
    }).finally(bar.clear)
    run.notes.forEach(printNote)
    if (options.isCounting) {
      const file = shortPath(writeLcov(resolve(path), run.coverage))
      if (!isJson) console.log(`${coverageTable(run.coverage)}\nWrote ${file}\n`)
    }
    if (!isJson) console.log(summariseAudit(run))
    return hasFailedAudit(run, flags['strict'] === true) ? 1 : 0
  },
}
