import { SURFACES } from '../../../engine/protocol/surface.ts'
import { progressBar } from '../../output/progress-bar.ts'
import type { Command } from '../command.ts'
import { DEBUG_FLAGS, WORLD_FLAGS } from '../common-flags.ts'
import { openDebugLog } from '../debug-log.ts'
import { printNote } from '../print/notes.ts'
import { choicesFlag, patternFlag, readGrants } from '../read-flags.ts'

export const command: Command = {
  usage: 'audit [mod]',
  summary: 'Sweep widths, themes and surfaces for faults that Claude Code lets through',
  flags: [
    ['--strict', 'Fail on warnings too'],
    ['--surface <surface>', `Only these of ${SURFACES.join(', ')}; the terminal needs no browser`],
    ['--grep <pattern>', 'Only stories whose name matches'],
    ['--json', 'Print one JSON line for each finding'],
    // A sweep plays each story many times, so no real effect can be granted.
    ...WORLD_FLAGS.filter(([flag]) => flag.startsWith('--cwd')),
    ...DEBUG_FLAGS,
  ],
  examples: ['modstage audit my-mod', 'modstage audit my-mod --surface terminal', 'modstage audit --strict --json'],
  async run([path = '.'], flags) {
    const options = {
      surfaces: choicesFlag(flags, 'surface', SURFACES),
      grep: patternFlag(flags, 'grep'),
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
    if (!isJson) console.log(summariseAudit(run))
    return hasFailedAudit(run, flags['strict'] === true) ? 1 : 0
  },
}
