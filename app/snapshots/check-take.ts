import { join } from 'node:path'
import type { BaselineStore } from '../../engine/loader/baseline-store.ts'
import type { Headless } from '../headless/open-headless.ts'
import { describeUnanswered } from '../output/describe-unanswered.ts'
import { writeWhole } from '../output/work-folder.ts'
import { judge, type Snapshot } from './judge.ts'
import { type Planned, snapshotsOf, type Take } from './plan.ts'
import { type PlayOptions, playTake } from './play-take.ts'
import { keepEvidence } from './run-folder.ts'
import { asFinding, type Finding, type SnapshotResult } from './snapshot-result.ts'
import { refuseMistakes } from './story-mistakes.ts'

export type CheckOptions = PlayOptions & {
  store: BaselineStore
  update: boolean
  requirePixels: boolean
  threshold: number
  /** The run's folder, and this mod's path from the folder that the user named. */
  folder: string
  modPath: string
}

async function checkSnapshot(
  take: Take,
  { name }: Planned,
  snapshot: Snapshot,
  options: CheckOptions,
): Promise<Finding> {
  const { store, update, requirePixels } = options
  const base = join(store.folder, name)
  const threshold = take.story.threshold ?? options.threshold
  const judgement = await judge(base, snapshot, { threshold, requirePixels, keepsPictures: store.keepsPictures })
  const { status, reason, pixels, stale, stored, file } = judgement
  if (update && (stale.text || stale.picture)) {
    if (stale.picture) writeWhole(take.mod.root, `${base}.png`, await snapshot.picture())
    if (stale.text) writeWhole(take.mod.root, `${base}.txt`, snapshot.text)
    return { status: 'written', reason: null }
  }
  if (status === 'pass')
    return {
      status,
      reason,
      pixels,
      ...(stale.text && stored.text.state === 'whole' && { format: stored.text.format }),
    }
  const evidence = await keepEvidence(options.folder, join('changes', options.modPath, name), snapshot, judgement)
  const damage =
    file === undefined ? {} : { place: { file }, fix: 'Restore it from git, or run `modstage snap --update`.' }
  return { status, reason, pixels, evidence, ...damage }
}

/** One result for each of the take's snapshots, whatever goes wrong with it. */
export async function checkTake(take: Take, headless: Headless, options: CheckOptions): Promise<SnapshotResult[]> {
  const { mod, story, surface, theme } = take
  const { grants, onLog, store } = options
  let unanswered: string[] = []
  const result = ({ id, step, name }: Planned, finding: Finding): SnapshotResult => ({
    id,
    mod: mod.name,
    story: story.name,
    surface,
    theme,
    step,
    ...finding,
    ...(unanswered.length > 0 && { unanswered }),
    baseline: join(store.folder, name),
  })
  const allWith = (finding: Finding): SnapshotResult[] => snapshotsOf(take).map(planned => result(planned, finding))

  const played = await playTake(take, headless, { grants, onLog }).catch(asFinding)
  if ('status' in played) return allWith(played)
  unanswered = describeUnanswered(played.unanswered)
  if (played.objection) {
    const { message, place, trail, fix } = played.objection
    return allWith({ status: 'fail', reason: message, place, trail, fix })
  }
  const mistake = await refuseMistakes(take, played, headless, { grants }).catch(asFinding)
  if (mistake) return allWith(mistake)
  const results: SnapshotResult[] = []
  for (const [planned, snapshot] of played.made) {
    results.push(result(planned, await checkSnapshot(take, planned, snapshot, options).catch(asFinding)))
  }
  return results
}
