import type { Fault } from './fault.ts'
import type { Frame } from './frame.ts'

/** A `ui.*` event that a step raised: its name beside its input. */
export type HeardEvent = { event: string; origin?: { kind: string }; link?: { href: string } } & Record<string, unknown>

/** A command's text, or a line that `$.ui.log` left in the transcript. */
export type Said = { type: 'command' | 'log'; text: string }

/** What came of an intent or a step, once everything has settled. */
export type Outcome = {
  frame: Frame
  events: HeardEvent[]
  faults: Fault[]
  said: Said[]
  /** Why a gesture raised nothing, in words. */
  silence?: string
}
