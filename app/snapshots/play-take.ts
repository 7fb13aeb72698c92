import type { Fault } from '../../engine/protocol/fault.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import { playStory } from '../../engine/session/play-story.ts'
import type { SessionOptions } from '../../engine/session/session-contract.ts'
import type { Stage } from '../stage/stage.ts'
import type { Snapshot } from './judge.ts'
import { makeSnapshot } from './make-snapshot.ts'
import { type Planned, snapshotsOf, type Take } from './plan.ts'
import type { Played } from './text-form/snapshot-text.ts'

/** `objection` is why none of the take's snapshots may pass or be saved. */
export type PlayedTake =
  | { made: [Planned, Snapshot][] }
  | { objection: Pick<Fault, 'message' | 'place' | 'trail' | 'fix'> }

function objectionTo({ story, surface }: Take, faults: Fault[]): PlayedTake | undefined {
  const expected = (story.expect?.surfaces ?? [surface]).includes(surface) ? story.expect?.fault : undefined
  const unexpected = faults.find(({ message }) => expected === undefined || !message.includes(expected))
  if (unexpected) return { objection: unexpected }
  if (expected === undefined || faults.length > 0) return undefined
  const message = `the story expects the fault "${expected}", and there was none`
  const place = story.file === undefined ? undefined : { file: story.file }
  return {
    objection: {
      message,
      place,
      fix: 'Remove `expect`, or name the surfaces that have the fault in `expect.surfaces`.',
    },
  }
}

/** Plays a take to its end before anything is judged, since a fault at any step spoils all of it. */
export async function playTake(
  take: Take,
  stage: Stage,
  options: Pick<SessionOptions, 'grants' | 'onLog'>,
): Promise<PlayedTake> {
  const planned = snapshotsOf(take)
  const repeated = planned.find(({ name }, index) => planned.findIndex(other => other.name === name) !== index)
  if (repeated) throw new Problem(`two snapshot steps are named "${repeated.step}"`, { fix: 'Give each its own name.' })

  const made: [Planned, Snapshot][] = []
  const faults: Fault[] = []
  let played: Played[] = []
  let steps = 0
  for await (const { step, outcome } of playStory({ ...take, ...options, host: stage.host, measure: stage.measure })) {
    if (step) steps++
    faults.push(...outcome.faults)
    played.push({ step, events: outcome.events })
    const due = planned.find(({ afterSteps }) => afterSteps === steps)
    if (due) {
      made.push([due, await makeSnapshot(outcome.frame, take.story, stage, played)])
      played = []
    }
    // A later step would most likely miss its element in the blank pane, and hide the cause.
    const objection = faults.length > 0 ? objectionTo(take, faults) : undefined
    if (objection) return objection
  }
  return objectionTo(take, faults) ?? { made }
}
