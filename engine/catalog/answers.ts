import type { Fields } from '../protocol/fields.ts'
import type { CLASSIC_ROW, ENGINE_EVENTS } from './engine-events.ts'
import type { Shape, Shaped } from './value-rules.ts'

type Rows = typeof ENGINE_EVENTS

/** A refusal stands in for the whole answer, so any of its other fields may be missing. */
type Checked<Row> = (Row extends { answer: infer Rules extends Shape } ? Partial<Shaped<Rules>> : unknown) &
  (Row extends { refusal: infer Name extends string } ? Partial<Record<Name, string>> : unknown)

/** Claude Code passes these on unchecked, so each is read with `?.`. */
type Opinions = { updatedInput?: Fields; decision?: { behavior?: unknown; message?: unknown; updatedInput?: Fields } }

/**
 * What raising an event resolves with. It follows from the event's row, which every hook's answer is held to. Fields
 * that the row does not name are unknown.
 */
export type AnswerOf<Name extends string = string> = Fields &
  (Name extends keyof Rows
    ? Checked<Rows[Name]>
    : Name extends `classic.${string}`
      ? Checked<typeof CLASSIC_ROW> & Opinions
      : unknown)

/** The calls whose values the host reads. A hook may answer anything, so an object's fields are all that is promised. */
type Read = 'http.fetch' | 'model.complete' | 'prompt.paint' | 'prompt.read' | 'wasm.compile'

/** What a call resolves with. */
export type ValueOf<Name extends string> = Name extends Read ? Fields | undefined : unknown
