import type { Fault } from './fault.ts'
import type { Frame } from './frame.ts'

/** A `ui.*` event that a step raised: its name beside its input. */
export type HeardEvent = { event: string } & Record<string, unknown>

/** What came of an intent or a step, once everything has settled. */
export type Outcome = {
  frame: Frame
  events: HeardEvent[]
  faults: Fault[]
  /** Why a gesture raised nothing, in words. */
  silence?: string
}
