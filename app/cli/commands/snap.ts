import { SURFACES } from '../../../engine/protocol/surface.ts'
import type { Shard } from '../../snapshots/snap-contract.ts'
import type { Command, Flags } from '../command.ts'
import { DEBUG_FLAGS, REPORT_FLAGS, WORLD_FLAGS } from '../common-flags.ts'
import { openDebugLog } from '../debug-log.ts'
import { progressBar } from '../../output/progress-bar.ts'
import { choiceFlag, choicesFlag, misuse, patternFlag, readGrants, textFlag, wholeNumberFlag } from '../read-flags.ts'

function readShard(flags: Flags): Shard | undefined {
  const text = textFlag(flags, 'shard')
  if (text === undefined) return undefined
  const [index = 0, count = 0] = /^(\d{1,4})\/(\d{1,4})$/.exec(text)?.slice(1).map(Number) ?? []
  if (index >= 1 && index <= count) return { index, count }
  throw misuse(`--shard cannot be "${text}"`, 'Give I/N with I from 1 to N, such as 2/4.')
}

function readThreshold(flags: Flags): number {
  const text = textFlag(flags, 'threshold') ?? '0'
  if (Number(text) >= 0 && Number(text) <= 1) return Number(text)
  throw misuse(`--threshold cannot be "${text}"`, 'Give the share of pixels that may differ, from 0 to 1.')
}

export const command: Command = {
  usage: 'snap [mod]',
  summary: 'Compare each story on each surface with its baseline',
  flags: [
    ['--update', 'Write the baselines that are missing or have changed'],
    ['--prune', 'Remove baselines that no story makes, after a full run that passes'],
    ['--surface <surface>', `Only these of ${SURFACES.join(', ')}; the terminal needs no browser`],
    ['--grep <pattern>', 'Only stories whose name or snapshot id matches'],
    ['--shard <i/n>', 'Only this share of the work; `modstage merge` joins the reports'],
    ['--pixels <policy>', 'For a PNG from another platform or browser: auto (compare the text alone) or require'],
    ['--threshold <share>', 'The share of pixels, 0 to 1, that may differ (default: 0)'],
    ['--workers <count>', 'How many stories to play at once'],
    ['--shuffle <seed>', 'Play the stories in a shuffled order'],
    ...REPORT_FLAGS,
    ...WORLD_FLAGS,
    ...DEBUG_FLAGS,
  ],
  examples: [
    'modstage snap my-mod --update',
    'modstage snap my-mod --surface terminal',
    'modstage snap --shard 2/4 --junit junit.xml',
  ],
  async run([mod = '.'], flags) {
    const options = {
      mod,
      update: flags['update'] === true,
      prune: flags['prune'] === true,
      surfaces: choicesFlag(flags, 'surface', SURFACES),
      grep: patternFlag(flags, 'grep'),
      shard: readShard(flags),
      requirePixels: choiceFlag(flags, 'pixels', ['auto', 'require']) === 'require',
      threshold: readThreshold(flags),
      workers: wholeNumberFlag(flags, 'workers', [1, 64]),
      shuffle: wholeNumberFlag(flags, 'shuffle', [0, 1_000_000_000]),
      grants: readGrants(flags),
      onLog: openDebugLog(flags),
    }
    const reporting = { isJson: flags['json'] === true, junitFile: textFlag(flags, 'junit'), path: mod }
    const [{ snap }, { finishReport, printResult }] = await Promise.all([
      import('../../snapshots/snap.ts'),
      import('../print/snapshots.ts'),
    ])
    const bar = progressBar('snapshots')
    const run = await snap({
      ...options,
      onResult(result, { folder, done, total }) {
        bar.clear()
        printResult({ folder }, result, reporting)
        bar.update(done, total)
      },
    }).finally(bar.clear)
    return finishReport(run.folder, [run], reporting)
  },
}
