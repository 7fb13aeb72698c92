import { readdirSync } from 'node:fs'
import { basename, dirname, join } from 'node:path'
import { isFolder } from '../../engine/loader/read-text.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import { readRun, RESULTS_FILE } from './run-folder.ts'
import type { Run } from './snap-contract.ts'

/** Every shard's run under `folder`, in order. An absent shard is refused, since its failures would go unseen. */
export function gatherShards(folder: string): Run[] {
  const refuse = (message: string, fix: string): Problem =>
    new Problem(message, { place: { file: folder }, fix, exitCode: 2 })
  const files = (isFolder(folder) ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : []).map(file =>
    join(folder, file),
  )
  const runs = files
    .filter(file => basename(file) === RESULTS_FILE && !['snap', 'review'].includes(basename(dirname(file))))
    .map(readRun)
    .filter(run => run.shard)
    .toSorted((a, b) => (a.shard?.index ?? 0) - (b.shard?.index ?? 0))

  const count = runs[0]?.shard?.count
  if (count === undefined)
    throw refuse("No shard's results are here", "Copy each shard's .modstage/snap-I-of-N folder into it.")
  if (
    runs.some(({ shard }) => shard?.count !== count) ||
    new Set(runs.map(({ shard }) => shard?.index)).size < runs.length
  ) {
    throw refuse('These shards are from different runs', 'Remove the folders of the earlier run.')
  }
  const absent = Array.from({ length: count }, (_, index) => index + 1).find(
    index => !runs.some(({ shard }) => shard?.index === index),
  )
  if (absent)
    throw refuse(
      `The results of shard ${absent}/${count} are not here`,
      `Run \`modstage snap --shard ${absent}/${count}\`, and copy its folder in.`,
    )
  return runs
}
