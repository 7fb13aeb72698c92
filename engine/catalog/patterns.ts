import { EVENTS, eventRow } from './events.ts'

/** Whether a name, a glob (`*`, `classic.*`) or a negation of either covers an event. */
export function covers(pattern: string, event: string): boolean {
  if (pattern.startsWith('!')) return !covers(pattern.slice(1), event)
  return pattern === event || (pattern.endsWith('*') && event.startsWith(pattern.slice(0, -1)))
}

/** Whether a hook registered with this pattern hears the event. */
export function selects(pattern: string, event: string): boolean {
  if (pattern === event) return true
  if (event.startsWith('telemetry.')) return pattern === 'telemetry.*'
  return covers(pattern, event) && !eventRow(event).isHeardByName
}

export const isEventName = (pattern: string): boolean => !pattern.startsWith('!') && !pattern.endsWith('*')

/** A name or a glob, with or without a `!`. Whether it names anything is another matter. */
export const isPattern = (text: string): boolean => text !== '!*' && /^!?(\*|[\w$-]+\.(\*|[\w$-]+))$/.test(text)

/** The events of Claude Code that a hook with this pattern hears. A name is taken as it is: it may be a plugin's. */
export const selectedEvents = (pattern: string): string[] =>
  isEventName(pattern) ? [pattern] : [...EVENTS.keys()].filter(event => selects(pattern, event))
