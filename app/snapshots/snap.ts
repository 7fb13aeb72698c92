import { availableParallelism } from 'node:os'
import { relative, resolve } from 'node:path'
import { findMods } from '../../engine/loader/find-mods.ts'
import { isFolder } from '../../engine/loader/read-text.ts'
import type { Grants } from '../../engine/protocol/grants.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import { SURFACES } from '../../engine/protocol/surface.ts'
import type { Camera } from '../headless/browser/camera.ts'
import { inLanes, shuffled } from '../headless/in-lanes.ts'
import { type Headless, openHeadless } from '../headless/open-headless.ts'
import { checkObsolete, checkStores } from './check-obsolete.ts'
import { checkTake } from './check-take.ts'
import { shardOf, snapshotsOf, type Take, takesOf } from './plan.ts'
import type { Run, SnapOptions } from './snap-contract.ts'
import { type Cast, type Member, readCast } from './read-cast.ts'
import { freshRunFolder, saveRun } from './run-folder.ts'
import { isFailure, type SnapshotResult } from './snapshot-result.ts'

/** A lane costs a child process and, off the terminal, a browser: each pays off only over this many takes. */
const TAKES_FOR_A_LANE = 60

function selectTakes({ members, unreadable }: Cast, options: SnapOptions): Take[] {
  const { surfaces = [...SURFACES], grep, shard, shuffle } = options
  const matches = (take: Take): boolean =>
    !grep || [take.story.name, ...snapshotsOf(take).map(({ id }) => id)].some(name => name.search(grep) >= 0)
  const all = members.flatMap(({ mod, stories }) => stories.flatMap(story => takesOf(mod, story)))
  const selected = all.filter(take => surfaces.includes(take.surface) && matches(take))
  if (selected.length === 0 && all.length > 0 && unreadable.length === 0) {
    throw new Problem('No snapshot is selected', { fix: 'Loosen --grep or --surface, or write a story.', exitCode: 2 })
  }
  const own = shard ? shardOf(selected, shard) : selected
  return shuffle === undefined ? own : shuffled(own, shuffle)
}

/** Compares each story on each surface with its baseline. What changed is kept in the returned run's folder. */
export const snap = async (options: SnapOptions): Promise<Run> => snapMods(findMods(options.mod), options)

/** As `snap`, for some of the mods that `options.mod` means, and with a browser that other work may share. */
export async function snapMods(folders: string[], options: SnapOptions, camera?: Camera): Promise<Run> {
  const {
    shard,
    grep,
    surfaces,
    prune,
    update = false,
    requirePixels = false,
    threshold = 0,
    onLog,
    onResult,
  } = options
  if (prune && (surfaces || grep || shard)) {
    throw new Problem('--prune needs a full run', { fix: 'Leave out --surface, --grep and --shard.', exitCode: 2 })
  }
  const named = resolve(options.mod)
  const root = isFolder(named) && folders.every(folder => folder.startsWith(named)) ? named : (folders[0] ?? named)
  const folder = freshRunFolder(root, options.runName ?? (shard ? `snap-${shard.index}-of-${shard.count}` : 'snap'))

  const first = openHeadless(camera)
  const lanes = [first]
  try {
    const cast = await readCast(folders, first)
    const run: Run = { folder, shard, results: [], notes: cast.notes }
    const takes = selectTakes(cast, options)
    const total = takes.flatMap(snapshotsOf).length + cast.unreadable.length
    const record = (result: SnapshotResult): void => {
      const done = run.results.push(result)
      onResult?.(result, { folder, done, total })
    }
    cast.unreadable.forEach(record)

    const workers = options.workers ?? Math.min(availableParallelism(), 4, Math.ceil(takes.length / TAKES_FOR_A_LANE))
    while (lanes.length < Math.min(workers, takes.length)) lanes.push(openHeadless())
    const recorded = new Map<Take['story'], Grants['recorded']>()
    const check = (take: Take, headless: Headless): Promise<SnapshotResult[]> => {
      // A granted effect happens once for a story, and its other surfaces get the recorded result.
      recorded.set(take.story, recorded.get(take.story) ?? new Map())
      const grants = options.grants && { ...options.grants, recorded: recorded.get(take.story) as Grants['recorded'] }
      const { store } = cast.members.find(({ mod }) => mod === take.mod) as Member
      const modPath = relative(root, take.mod.root)
      return checkTake(take, headless, { store, update, requirePixels, threshold, grants, onLog, folder, modPath })
    }
    await inLanes(takes, lanes, check, results => results.forEach(record))

    if (!grep && (shard?.index ?? 1) === 1) {
      const pruning = !prune ? 'no' : run.results.some(isFailure) ? 'held' : 'now'
      const obsolete = cast.members.flatMap(member => checkObsolete(member, pruning))
      obsolete.filter(({ surface }) => !surfaces || surfaces.some(each => each === surface)).forEach(record)
      checkStores(cast.members).forEach(record)
    }
    saveRun(run)
    return run
  } finally {
    await Promise.all(lanes.map(lane => lane.close()))
  }
}
