import { CALL_EVENTS, CALL_RULE } from './call-events.ts'
import { CLASSIC_EVENTS, CLASSIC_RULE, ENGINE_EVENTS, type EventRule } from './engine-events.ts'

/** Every event of the Claude Code build that we model. */
export const EVENT_RULES = new Map<string, EventRule>([
  ...Object.entries(ENGINE_EVENTS),
  ...Object.entries(CALL_EVENTS),
  ...CLASSIC_EVENTS.map(name => [`classic.${name}`, CLASSIC_RULE] as const),
])

export const CORE_NOUNS = new Set([...EVENT_RULES.keys()].map(event => nounOf(event)))

export function nounOf(event: string): string {
  return event.split('.', 1)[0]!
}

export const ruleOf = (event: string): EventRule => EVENT_RULES.get(event) ?? CALL_RULE
