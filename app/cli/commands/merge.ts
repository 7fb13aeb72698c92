import type { Command } from '../command.ts'
import { REPORT_FLAGS } from '../common-flags.ts'
import { textFlag } from '../read-flags.ts'

export const command: Command = {
  usage: 'merge [folder]',
  summary: "Join the reports of snap's shards, from a folder that holds them all (default: .modstage)",
  flags: REPORT_FLAGS,
  examples: ['modstage merge downloaded-reports --junit junit.xml'],
  async run([folder = '.modstage'], flags) {
    const { gatherShards } = await import('../../snapshots/merge-runs.ts')
    const { finishReport, printResult } = await import('../print/snapshots.ts')
    const reporting = { isJson: flags['json'] === true, junitFile: textFlag(flags, 'junit') }
    const runs = gatherShards(folder)
    for (const run of runs) for (const result of run.results) printResult(run, result, reporting)
    return finishReport(folder, runs, reporting)
  },
}
