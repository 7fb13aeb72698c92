import type { Step } from '../../engine/protocol/step.ts'
import type { Surface } from '../../engine/protocol/surface.ts'
import type { WorldFixture } from '../../engine/protocol/world-fixture.ts'
import type { Sizes } from './setup.ts'

/** One thing that the person did. Its steps start with the time that had passed before it. */
export type Action = {
  steps: Step[]
  words: string
  /** Where it was done by key or by cell, and the controls that heard it there. A replay may reach others. */
  reached?: { surface: Surface; controls: string[] }
}

/** The person's place in a story: the story's own steps, and then their actions. */
export type Timeline = {
  /** How many of the story's steps come before the actions. Absent for all of them. */
  kept?: number
  actions: Action[]
  /** The milliseconds that the clock has run since the last action. */
  waited: number
  /** How many steps and actions have been played. Absent at the end. */
  position?: number
  /** The sizes that were set before the first resize. The URL has the latest. */
  startSizes?: Sizes
  /** Laid over the story's world: the call that fails in an audit's finding. */
  world?: WorldFixture
}

export const EMPTY_TIMELINE: Timeline = { actions: [], waited: 0 }

/** A timeline less its first `from` actions, which the last one had too. */
export type TimelinePatch = Timeline & { from: number }

export function toTimelinePatch(timeline: Timeline, last: Timeline): TimelinePatch {
  let from = Math.min(timeline.actions.length, last.actions.length)
  while (from > 0 && timeline.actions[from - 1] !== last.actions[from - 1]) from--
  return { ...timeline, from, actions: timeline.actions.slice(from) }
}

export function fromTimelinePatch({ from, ...patch }: TimelinePatch, { actions }: Timeline): Timeline {
  const isSame = from === actions.length && patch.actions.length === 0
  return { ...patch, actions: isSame ? actions : [...actions.slice(0, from), ...patch.actions] }
}
