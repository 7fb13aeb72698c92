import { eventRow } from '../../catalog/events.ts'
import { isEventName, selectedEvents } from '../../catalog/patterns.ts'
import { isPluginsOwn } from '../../catalog/sites.ts'
import { COMPONENTS } from '../../protocol/component.ts'
import type { SourcePlace } from '../../protocol/problem.ts'
import { SHIPPED_COMMANDS } from '../../protocol/shipped-commands.ts'
import { fieldOf, mayMatch, printMatcher, readMatcher, type Matcher } from './read-matcher.ts'
import type { Registration } from './scan-state.ts'

export type HookFacts = {
  pattern: string
  matcher: Matcher
  /** The matcher keys that the engine fills in. */
  defaultKeys: string[]
  /** Its answer can refuse what was asked. */
  isGate: boolean
  hasCatch: boolean
  /** The commands of its own module that it answers by itself, with no `next` and no `.catch`. */
  ownCommands: string[]
  /** The pattern, and then its matcher. */
  label: string
  place: SourcePlace
}

const PLUGIN_SITES = COMPONENTS.filter(isPluginsOwn)

function defaultKeysOf(events: string[], matcher: Matcher): string[] {
  const hearsControls = events.some(event => eventRow(event).owner === 'control')
  if (!matcher || !(hearsControls || events.includes('ui.render'))) return []
  const component = fieldOf(matcher, 'component')
  const hasPlugin = hearsControls || PLUGIN_SITES.some(site => mayMatch(component, site))
  return [
    ...(hasPlugin && fieldOf(matcher, 'plugin') === undefined ? ['plugin'] : []),
    ...(component === undefined ? ['component'] : []),
  ]
}

/** The strings that a part of a matcher allows, or none if it allows anything else. */
function spelledStrings(matcher: Matcher | undefined): string[] {
  const parts = matcher && 'anyOf' in matcher ? matcher.anyOf : [matcher]
  const strings = parts.flatMap(part => (part && 'is' in part && typeof part.is === 'string' ? [part.is] : []))
  return strings.length === parts.length ? strings : []
}

export function describeHook(registration: Registration, registered: string[]): HookFacts {
  const { pattern, source, node, hasCatch, usesNext } = registration
  const matcher = registration.matcher ? readMatcher(registration.matcher, source) : { has: {} }
  const events = selectedEvents(pattern)
  const commands = spelledStrings(fieldOf(matcher, 'command'))
  const isOwn = pattern === 'command.run' && !usesNext && !hasCatch && commands.every(name => registered.includes(name))
  const ownCommands = isOwn ? commands : []
  const answersOwn = ownCommands.length > 0 && !ownCommands.some(name => SHIPPED_COMMANDS.has(name))
  return {
    pattern,
    matcher,
    defaultKeys: isEventName(pattern) || registration.matcher ? defaultKeysOf(events, matcher) : [],
    isGate: !isEventName(pattern) || (!eventRow(pattern).cannotRefuse && !answersOwn),
    hasCatch,
    ownCommands,
    label: pattern + (registration.matcher ? printMatcher(matcher) : ''),
    place: source.placeOf(node),
  }
}

/** The telemetry streams that a hook stands on. */
export const streamsOf = ({ pattern, matcher }: HookFacts): string[] =>
  pattern.startsWith('telemetry.')
    ? ['anthropic', 'collector'].filter(stream => mayMatch(fieldOf(matcher, 'to'), stream))
    : []
