import { join } from 'node:path'
import { Problem } from '../../engine/protocol/problem.ts'
import type { SessionOptions } from '../../engine/session/session-contract.ts'
import type { Headless } from '../headless/open-headless.ts'
import { writeWhole } from '../output/work-folder.ts'
import { judge, type Snapshot } from './judge.ts'
import { baselineFolder, type Planned, snapshotsOf, type Take } from './plan.ts'
import { playTake } from './play-take.ts'
import { keepEvidence } from './run-folder.ts'
import type { SnapshotResult } from './snapshot-result.ts'

export type CheckOptions = Pick<SessionOptions, 'grants' | 'onLog'> & {
  update: boolean
  requirePixels: boolean
  threshold: number
  /** The run's folder, and this mod's path from the folder that the user named. */
  folder: string
  modPath: string
}

type Finding = Omit<SnapshotResult, 'id' | 'mod' | 'story' | 'surface'>

const baselineOf = (take: Take, planned: Planned): string => join(baselineFolder(take.mod), planned.name)

/** A `Problem` of this take's own is its result. Any other means that modstage cannot run. */
export function asFinding(error: unknown): Finding {
  if (!(error instanceof Problem) || error.exitCode === 2) throw error
  return { status: 'error', reason: error.message, place: error.place, fix: error.fix }
}

async function checkSnapshot(
  take: Take,
  planned: Planned,
  snapshot: Snapshot,
  options: CheckOptions,
): Promise<Finding> {
  const base = baselineOf(take, planned)
  const verdict = await judge(base, snapshot, { ...options, threshold: take.story.threshold ?? options.threshold })
  const { status, reason, pixels, stale, file } = verdict
  if (status === 'pass') return { status, reason, pixels }
  if (options.update) {
    if (stale.picture) writeWhole(take.mod.root, `${base}.png`, await snapshot.picture())
    if (stale.text) writeWhole(take.mod.root, `${base}.txt`, snapshot.text)
    return { status: 'written', reason: null }
  }
  const evidence = await keepEvidence(options.folder, join('changes', options.modPath, planned.name), snapshot, verdict)
  const damage =
    file === undefined ? {} : { place: { file }, fix: 'Restore it from git, or run `modstage snap --update`.' }
  return { status, reason, pixels, evidence, ...damage }
}

/** One result for each of the take's snapshots, whatever goes wrong with it. */
export async function checkTake(take: Take, headless: Headless, options: CheckOptions): Promise<SnapshotResult[]> {
  const { mod, story, surface, theme } = take
  const result = (planned: Planned, finding: Finding): SnapshotResult => {
    const { id, step } = planned
    return {
      id,
      mod: mod.name,
      story: story.name,
      surface,
      theme,
      step,
      ...finding,
      baseline: baselineOf(take, planned),
    }
  }
  const allWith = (finding: Finding): SnapshotResult[] => snapshotsOf(take).map(planned => result(planned, finding))

  const played = await playTake(take, headless, { grants: options.grants, onLog: options.onLog }).catch(asFinding)
  if ('status' in played) return allWith(played)
  if ('objection' in played) {
    const { message, place, trail, fix } = played.objection
    return allWith({ status: 'fail', reason: message, place, trail, fix })
  }
  const results: SnapshotResult[] = []
  for (const [planned, snapshot] of played.made) {
    results.push(result(planned, await checkSnapshot(take, planned, snapshot, options).catch(asFinding)))
  }
  return results
}
