import { availableParallelism } from 'node:os'
import { basename, join, relative, resolve } from 'node:path'
import { findMods } from '../../engine/loader/find-mods.ts'
import { loadMod } from '../../engine/loader/load-mod.ts'
import type { LoadedMod } from '../../engine/loader/loaded-mod.ts'
import { isFolder } from '../../engine/loader/read-text.ts'
import type { LogEntry } from '../../engine/protocol/log.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import { type Surface, SURFACES } from '../../engine/protocol/surface.ts'
import { loadStories } from '../../engine/stories/load-stories.ts'
import type { Grants } from '../../engine/world/world-contract.ts'
import { openHeadless, type Headless } from '../headless/open-headless.ts'
import { refuseLinks } from '../output/work-folder.ts'
import { findObsolete, removeObsolete } from './baseline/obsolete.ts'
import { asFinding, checkTake } from './check-take.ts'
import { inLanes, shuffled } from '../headless/in-lanes.ts'
import { baselineFolder, type Shard, shardOf, snapshotsOf, type Take, takesOf } from './plan.ts'
import { freshRunFolder, type Run, saveRun } from './run-folder.ts'
import { isFailure, type SnapshotResult } from './snapshot-result.ts'

export type SnapOptions = {
  /** A mod's folder, a folder of mods, or a marketplace. */
  mod: string
  update?: boolean
  /** Removes obsolete baselines. Not with `surfaces`, `grep` or `shard`. */
  prune?: boolean
  surfaces?: Surface[]
  /** Keeps the stories whose name matches, or the takes with a snapshot whose id does. */
  grep?: RegExp
  shard?: Shard
  /** Fails a PNG from another platform or browser, instead of comparing only the text. */
  requirePixels?: boolean
  /** The share of pixels that may differ, for stories that do not say. */
  threshold?: number
  workers?: number
  /** A seed to shuffle the order with. */
  shuffle?: number
  grants?: Grants
  /** The run's folder in `.modstage/`. */
  runName?: string
  onLog?(entry: LogEntry): void
  onResult?(result: SnapshotResult, progress: { folder: string; done: number; total: number }): void
}

type Cast = { takes: Map<LoadedMod, Take[]>; unreadable: SnapshotResult[] }

/** A lane costs a child process and, off the terminal, a browser: each pays off only over this many takes. */
const TAKES_FOR_A_LANE = 60

async function readCast(folders: string[], { host, measure }: Headless): Promise<Cast> {
  const cast: Cast = { takes: new Map(), unreadable: [] }
  for (const folder of folders) {
    try {
      const mod = await loadMod(folder)
      const stories = await loadStories({ host, mod, measure })
      cast.takes.set(
        mod,
        stories.flatMap(story => takesOf(mod, story)),
      )
    } catch (error) {
      cast.unreadable.push({
        id: basename(folder),
        mod: basename(folder),
        story: null,
        surface: null,
        ...asFinding(error),
      })
    }
  }
  return cast
}

function selectTakes(cast: Cast, { surfaces = [...SURFACES], grep, shard, shuffle }: SnapOptions): Take[] {
  const matches = (take: Take): boolean =>
    !grep || [take.story.name, ...snapshotsOf(take).map(({ id }) => id)].some(name => name.search(grep) >= 0)
  const selected = [...cast.takes.values()].flat().filter(take => surfaces.includes(take.surface) && matches(take))
  if (selected.length === 0 && cast.unreadable.length === 0) {
    throw new Problem('No snapshot is selected', { fix: 'Loosen --grep or --surface, or write a story.', exitCode: 2 })
  }
  const own = shard ? shardOf(selected, shard) : selected
  return shuffle === undefined ? own : shuffled(own, shuffle)
}

function* obsoleteResults(
  mod: LoadedMod,
  takes: Take[],
  { surfaces, prune }: SnapOptions,
  isSound: boolean,
): Generator<SnapshotResult> {
  const folder = baselineFolder(mod)
  const wanted = new Set(takes.flatMap(snapshotsOf).map(({ name }) => join(folder, name).normalize('NFC')))
  for (const obsolete of findObsolete(folder, wanted)) {
    const { base, storyFolder, surface } = obsolete
    if (surfaces && !surfaces.includes(surface)) continue
    const isRemoved = prune && isSound
    if (isRemoved) {
      refuseLinks(mod.root, folder)
      removeObsolete(obsolete)
    }
    const outcome = isRemoved
      ? 'it was removed'
      : prune
        ? 'it is kept until every story passes'
        : '`modstage snap --prune` removes it'
    const id = `${mod.name} > ${storyFolder} > ${basename(base)}`
    yield {
      id,
      mod: mod.name,
      story: storyFolder,
      surface,
      status: 'obsolete',
      reason: `no story makes this baseline; ${outcome}`,
      baseline: base,
    }
  }
}

/** Compares each story on each surface with its baseline. What changed is kept in the returned run's folder. */
export async function snap(options: SnapOptions): Promise<Run> {
  const { shard, grep, update = false, requirePixels = false, threshold = 0, onLog, onResult } = options
  if (options.prune && (options.surfaces || grep || shard)) {
    throw new Problem('--prune needs a full run', { fix: 'Leave out --surface, --grep and --shard.', exitCode: 2 })
  }
  const folders = findMods(options.mod)
  const named = resolve(options.mod)
  const root = isFolder(named) && folders.every(folder => folder.startsWith(named)) ? named : (folders[0] ?? named)
  const folder = freshRunFolder(root, options.runName ?? (shard ? `snap-${shard.index}-of-${shard.count}` : 'snap'))
  const run: Run = { folder, shard, results: [] }

  const first = openHeadless()
  const lanes = [first]
  try {
    const cast = await readCast(folders, first)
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
      const modPath = relative(root, take.mod.root)
      return checkTake(take, headless, { update, requirePixels, threshold, grants, onLog, folder, modPath })
    }
    await inLanes(takes, lanes, check, results => results.forEach(record))

    if (!grep && (shard?.index ?? 1) === 1) {
      const isSound = !run.results.some(isFailure)
      for (const [mod, all] of cast.takes)
        for (const result of obsoleteResults(mod, all, options, isSound)) record(result)
    }
  } finally {
    await Promise.all(lanes.map(lane => lane.close()))
  }
  saveRun(run)
  return run
}
