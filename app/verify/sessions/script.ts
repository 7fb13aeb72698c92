import type { Registration, RenderRequest } from '../../../engine/host/host-contract.ts'
import type { Fields } from '../../../engine/protocol/fields.ts'
import type { WorldFixture } from '../../../engine/protocol/world-fixture.ts'
import type { Observation } from './observation.ts'

/** One thing that is done to the real engine. */
export type Input =
  | { type: 'command'; line: string }
  | { type: 'reload' | 'exit' }
  | { type: 'world'; fields: WorldFixture }
  /** The terminal's. `afterMs` is the least time since the input before. */
  | { type: 'bytes'; bytes: string; afterMs: number }
  | { type: 'resize'; columns: number; rows: number }
  /** An app's. */
  | { type: 'attach'; surface: string; viewport: unknown }
  | { type: 'request'; subtype: string; fields: Fields }
  /** Works the `nth` control with this key, counted from 0, in the tree that the real engine drew. */
  | { type: 'control'; subtype: string; site: string; key: string; nth: number; fields: Fields }
  | { type: 'answer'; text: string }
  | { type: 'redraw' | 'mount' }

/** The start of a story or one of its steps, as modstage played it. */
export type Cue = {
  label: string
  inputs: Input[]
  /** The story's clock, once it was over. */
  now: number
  /** What an app had on show by then, and would ask the engine to draw. */
  sites: RenderRequest[]
  /** The mod's own. */
  hooks: Registration[]
  expected: Observation
}

/** As much of a story as the real engine can be made to play. `notes` say what is left out, and why. */
export type Script = { window: { columns: number; rows: number; isFullscreen: boolean }; cues: Cue[]; notes: string[] }

/** Ends a script at this step. Its message says why the real engine cannot play it. */
export class Unplayable extends Error {}
