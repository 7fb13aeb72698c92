import { Problem } from '../../../engine/protocol/problem.ts'
import { diffOf, picturesOf } from '../../snapshots/report/change-view.ts'
import { acceptChange, isAcceptable } from '../../snapshots/review.ts'
import type { Run } from '../../snapshots/snap-contract.ts'
import { snap } from '../../snapshots/snap.ts'
import { isFailure, type SnapshotResult, summarise } from '../../snapshots/snapshot-result.ts'
import type { Comparison, Review } from '../../wire/reports.ts'

/** A run of `snap`, known by the `performance.now()` of its start. */
type Compared = { id: number; run: Run }

/** By the mod's folder. Pages share them, because a mod has one folder for its review. */
const latest = new Map<string, Compared>()
const running = new Map<string, Promise<Compared>>()

const again = (message: string): Problem => new Problem(message, { fix: 'Compare the snapshots again.' })

async function compare(root: string, onProgress: (done: number, total: number) => void): Promise<Compared> {
  const id = performance.now()
  latest.delete(root)
  const run = await snap({ mod: root, runName: 'review', onResult: (_, { done, total }) => onProgress(done, total) })
  latest.set(root, { id, run })
  return { id, run }
}

/** Runs as a bare `modstage snap` does, with nothing granted, so that what is accepted here passes in CI. */
export async function compareSnapshots(
  root: string,
  savedAt: number,
  onProgress: (done: number, total: number) => void,
): Promise<Review> {
  const started = running.get(root) ?? compare(root, onProgress).finally(() => running.delete(root))
  running.set(root, started)
  const { id, run } = await started
  if (id < savedAt) return compareSnapshots(root, savedAt, onProgress)
  const changes = run.results.filter(isFailure).map(result => ({ ...result, isAcceptable: isAcceptable(result) }))
  return { id, summary: summarise(run.results), changes }
}

function find(root: string, review: number, id: string): [Run, SnapshotResult] {
  const compared = latest.get(root)
  const result = compared?.id === review && compared.run.results.find(each => each.id === id)
  if (compared && result) return [compared.run, result]
  throw again('This change is from an earlier comparison')
}

export function showChange(root: string, { review, id }: { review: number; id: string }): Comparison {
  const found = find(root, review, id)
  return { diff: diffOf(...found), pictures: picturesOf(...found) }
}

export function acceptChanges(root: string, savedAt: number, { review, ids }: { review: number; ids: string[] }): void {
  if (review < savedAt) throw again('The mod has been saved since this comparison, so nothing was accepted')
  for (const found of ids.map(id => find(root, review, id))) acceptChange(root, ...found)
}
