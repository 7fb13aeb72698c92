import { CALLS } from './calls.ts'
import { CLASSIC_EVENTS, CLASSIC_ROW, ENGINE_EVENTS } from './engine-events.ts'
import type { EventRow } from './event-row.ts'
import { anything } from './value-rules.ts'

/** A hook answers a call with `{ value }` or `{ deny }`. So it does a method of a plugin's noun, which has no row. */
const CALL_EVENT: EventRow = { answer: { value: anything }, refusal: 'deny' }

/** Every event of the Claude Code build that we model. */
export const EVENTS = new Map<string, EventRow>([
  ...Object.entries(ENGINE_EVENTS),
  ...[...CALLS].flatMap(([name, { raises, event }]) => (raises ? [] : [[name, { ...CALL_EVENT, ...event }] as const])),
  ...CLASSIC_EVENTS.map(
    name =>
      [`classic.${name}`, name === 'PreToolUse' ? { ...CLASSIC_ROW, holdsTurn: true as const } : CLASSIC_ROW] as const,
  ),
])

export const nounOf = (event: string): string => event.split('.', 1)[0]!

export const CORE_NOUNS = new Set([...EVENTS.keys()].map(nounOf))

export const eventRow = (event: string): EventRow => EVENTS.get(event) ?? CALL_EVENT
