import { Problem } from '../../../engine/protocol/problem.ts'
import { diffOf, picturesOf } from '../../snapshots/report/change-view.ts'
import { acceptChange, isAcceptable } from '../../snapshots/review.ts'
import type { Run } from '../../snapshots/snap-contract.ts'
import { snap } from '../../snapshots/snap.ts'
import { isFailure, type SnapshotResult, summarise } from '../../snapshots/snapshot-result.ts'
import type { Comparison, Review } from '../../wire/reports.ts'

/** By the mod's folder. Pages share them, because a mod has one folder for its review. */
const runs = new Map<string, Run>()
const running = new Map<string, Promise<Run>>()

/** Runs as a bare `modstage snap` does, with nothing granted, so that what is accepted here passes in CI. */
export async function compareSnapshots(
  root: string,
  onProgress: (done: number, total: number) => void,
): Promise<Review> {
  const started =
    running.get(root) ??
    snap({ mod: root, runName: 'review', onResult: (_, { done, total }) => onProgress(done, total) }).finally(() =>
      running.delete(root),
    )
  running.set(root, started)
  const run = await started
  runs.set(root, run)
  const changes = run.results.filter(isFailure).map(result => ({ ...result, isAcceptable: isAcceptable(result) }))
  return { summary: summarise(run.results), changes }
}

function find(root: string, id: string): [Run, SnapshotResult] {
  const run = runs.get(root)
  const result = run?.results.find(each => each.id === id)
  if (run && result) return [run, result]
  throw new Problem('This change is from an earlier comparison', { fix: 'Compare the snapshots again.' })
}

export function showChange(root: string, id: string): Comparison {
  const found = find(root, id)
  return { diff: diffOf(...found), pictures: picturesOf(...found) }
}

export function acceptChanges(root: string, ids: string[]): void {
  for (const id of ids) acceptChange(root, ...find(root, id))
}
