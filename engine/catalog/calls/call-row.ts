import type { Fields } from '../../protocol/fields.ts'
import type { EventRow } from '../event-row.ts'
import { type Shaped, type ValueRule, matching, optional, string } from '../value-rules.ts'

export type CallContext = {
  /** The caller's name. */
  plugin: string
  /** Makes a path absolute. */
  resolve(path: string): string
}

/** A rule, and what Claude Code does to the mod's value before it applies that rule. */
export type Field<Value = unknown> = ValueRule<Value> & {
  read?(given: unknown, context: CallContext, isNamed: boolean): unknown
}

/** All that is known of a method of `$` but its answer. Each row is measured, with every argument varied in turn. */
export type CallRow<Rules extends Record<string, Field> = Record<string, Field>> = {
  /**
   * Its arguments in order, each by the field that it fills. `args` is an object of fields, and the default. `args?` is
   * one that may be left out, and `...` one that is ignored unless it is an object.
   */
  takes?: string
  /** Works out fields from the arguments, where those are not the same. */
  reshape?(given: Fields): Fields
  fields: Rules
  /** What becomes of a field that is not among those. By default it is dropped. */
  others?: 'kept' | 'refused'
  /** Why fields that each fit do not go together. */
  check?(input: Shaped<Rules>): string | undefined
  /** Why a session refuses it beneath the hooks. The test kit does not. */
  live?(input: Shaped<Rules>): string | undefined
  /** Which argument is an object that may hold an AbortSignal as its `signal`. */
  signalAt?: number
  /** It rejects when the hook that made it is given up on, as a drawing is when another starts. */
  endsWithHook?: true
  /** Made by a `ui.key` hook before `next`, it takes the key. */
  takesKey?: true
  /** By default, a promise. With `nothing`, a refusal only reaches the debug log. */
  returns?: 'nothing' | 'at once' | 'stream'
  /**
   * By default it raises an event of its own, and resolves to the `value` of the answer. `engine` is the engine's event
   * of the same name, whose answer it gets whole, and `floor` reaches the floor unheard. With `other`, the host decides.
   */
  raises?: 'engine' | 'floor' | 'other'
  /** What its own event has beyond those of all calls. */
  event?: EventRow
}

export const call = <Rules extends Record<string, Field>>(row: CallRow<Rules>): CallRow<Rules> => row

export const NO_ARGUMENTS = call({ fields: {} })

export const reading = <Value>(read: NonNullable<Field['read']>, check: ValueRule<Value>): Field<Value> =>
  Object.assign((value: unknown) => check(value), { read })

export const orElse = <Value>(fallback: NoInfer<Value>, check: ValueRule<Value>): Field<Value> =>
  reading(given => given ?? fallback, check)

/** A value that does not fit is as good as left out. */
export const ifFitting = <Value>(check: ValueRule<Value>): Field<Value | undefined> =>
  reading(given => (check(given) ? undefined : given), optional(check))

/** It may be left out, but is refused when it is there as `undefined`. */
export const ifNamed = <Value>(check: ValueRule<Value>): Field<Value | undefined> =>
  reading((given, _, isNamed) => (isNamed ? (given ?? null) : undefined), optional(check))

export const asString = reading(given => String(given), string)
export const asOptionalString = reading(given => (given === undefined ? given : String(given)), optional(string))

export const shortName = matching('1 to 64 letters, digits, _ or -', /^[\w-]{1,64}$/)

/** The most that one call carries, in bytes or in characters of JSON. */
export const MAX_PAYLOAD = 4 * 2 ** 20
