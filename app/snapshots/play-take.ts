import { Problem } from '../../engine/protocol/problem.ts'
import { playStory } from '../../engine/steps/player.ts'
import type { SessionOptions } from '../../engine/session/session-contract.ts'
import type { Headless } from '../headless/open-headless.ts'
import type { Snapshot } from './judge.ts'
import { makeSnapshot } from './make-snapshot.ts'
import { absentFault, type Objection, refusedClients, unexpectedFault } from './objection.ts'
import { type Planned, snapshotsOf, type Take } from './plan.ts'
import type { Played } from './text-form/snapshot-text.ts'

export type PlayedTake = { made: [Planned, Snapshot][] } | { objection: Objection }

/** Plays a take to its end before anything is judged, since a fault at any step spoils all of it. */
export async function playTake(
  take: Take,
  headless: Headless,
  options: Pick<SessionOptions, 'grants' | 'onLog'>,
): Promise<PlayedTake> {
  const planned = snapshotsOf(take)
  const repeated = planned.find(({ name }, index) => planned.findIndex(other => other.name === name) !== index)
  if (repeated) throw new Problem(`two snapshot steps are named "${repeated.step}"`, { fix: 'Give each its own name.' })

  const made: [Planned, Snapshot][] = []
  const faults: Objection[] = []
  let played: Played[] = []
  for await (const { step, count, outcome } of playStory({
    ...take,
    ...options,
    host: headless.host,
    measure: headless.measure,
  })) {
    faults.push(...outcome.faults, ...refusedClients(outcome.frame))
    played.push({ step, events: outcome.events })
    const due = planned.find(({ afterSteps }) => afterSteps === count)
    if (due) {
      made.push([due, await makeSnapshot(outcome.frame, take.story, headless, played)])
      played = []
    }
    // A later step would most likely miss its element in the blank pane, and hide the cause.
    const objection = unexpectedFault(take.story, take.surface, faults)
    if (objection) return { objection }
  }
  const objection = absentFault(take.story, take.surface, faults)
  return objection ? { objection } : { made }
}
