import { framesOf } from '../../engine/protocol/frame.ts'
import type { LogEntry, MissingFixture } from '../../engine/protocol/log.ts'
import type { Outcome } from '../../engine/protocol/outcome.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import type { Mask, Story } from '../../engine/protocol/story.ts'
import type { UnusedFixture } from '../../engine/protocol/world-fixture.ts'
import { capturedSites, capturesWindow } from '../../engine/session/captured-sites.ts'
import type { SessionOptions } from '../../engine/session/session-contract.ts'
import { playStory } from '../../engine/steps/player.ts'
import { lateFaults } from '../../engine/steps/sleeping-hooks.ts'
import type { Headless } from '../headless/open-headless.ts'
import type { Snapshot } from './judge.ts'
import { makeSnapshot } from './make-snapshot.ts'
import { absentFault, type Objection, refusedClients, unexpectedFault } from './objection.ts'
import { type Planned, snapshotsOf, type Take } from './plan.ts'
import type { Played } from './text-form/snapshot-text.ts'

export type PlayOptions = Pick<SessionOptions, 'grants' | 'onLog'>

export type PlayedTake = {
  made: [Planned, Snapshot][]
  /** With one, the take was not played to its end. */
  objection?: Objection
  /** Nothing was drawn or printed at any step, or else the story's `site` never was. */
  isBlank: boolean
  /** The story's masks that hid nothing in any snapshot. */
  idleMasks: Mask[]
  unanswered: MissingFixture[]
  unusedFixtures: UnusedFixture[]
}

function showsAnything({ frame, said = [] }: Outcome, story: Story): boolean {
  if (capturesWindow(frame, story)) return true
  const sites = framesOf(frame).flatMap(shownOn => capturedSites(shownOn, story))
  if (sites.some(({ tree, fault }) => tree ?? fault)) return true
  const printed = said.length + frame.toasts.length + frame.status.length
  return story.site === undefined && (printed > 0 || frame.question !== undefined)
}

/** Plays a take to its end before anything is judged, since a fault at any step spoils all of it. */
export async function playTake(take: Take, headless: Headless, options: PlayOptions): Promise<PlayedTake> {
  const { story, surface } = take
  const planned = snapshotsOf(take)
  const repeated = planned.find(({ name }, index) => planned.findIndex(other => other.name === name) !== index)
  if (repeated) throw new Problem(`two snapshot steps are named "${repeated.step}"`, { fix: 'Give each its own name.' })

  const result: PlayedTake = {
    made: [],
    isBlank: true,
    idleMasks: story.mask ?? [],
    unanswered: [],
    unusedFixtures: [],
  }
  const onLog = (entry: LogEntry): void => {
    if (entry.type === 'missing-fixture') result.unanswered.push(entry)
    options.onLog?.(entry)
  }
  const hasFixtures = story.world !== undefined || story.steps?.some(step => 'world' in step)
  const faults: Objection[] = []
  let played: Played[] = []
  const { host, measure } = headless
  for await (const { step, count, outcome, player } of playStory({ ...take, ...options, host, measure, onLog })) {
    const { frame, events, said = [] } = outcome
    faults.push(...outcome.faults, ...framesOf(frame).flatMap(refusedClients))
    played.push({ step, events, said })
    result.isBlank &&= !showsAnything(outcome, story)
    // A later step would most likely miss its element in the blank pane, and hide the cause.
    const objection = unexpectedFault(story, surface, faults)
    if (objection) return { ...result, objection }

    const due = planned.find(({ afterSteps }) => afterSteps === count)
    if (!due) continue
    if (frame.prompt.refusal) throw new Problem(frame.prompt.refusal, { fix: 'Mend the step that types it.' })
    const { snapshot, usedMasks } = await makeSnapshot(frame, story, headless, played)
    result.made.push([due, snapshot])
    result.idleMasks = result.idleMasks.filter(mask => !usedMasks.has(mask))
    played = []
    if (due !== planned.at(-1)) continue
    if (hasFixtures) result.unusedFixtures = (await player.inspect()).unusedFixtures
    // Nothing real is run after the story's end.
    const late = options.grants?.allow.length ? undefined : unexpectedFault(story, surface, await lateFaults(player))
    if (late) return { ...result, objection: late }
  }
  return { ...result, isBlank: result.isBlank && faults.length === 0, objection: absentFault(story, surface, faults) }
}
