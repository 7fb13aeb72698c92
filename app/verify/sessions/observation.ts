import { diffArrays } from 'diff'
import { CALLS } from '../../../engine/catalog/calls.ts'
import { selects } from '../../../engine/catalog/patterns.ts'
import { matches } from '../../../engine/host/chain/matcher.ts'
import type { Registration, RenderRequest } from '../../../engine/host/host-contract.ts'
import { type Fields, isFields } from '../../../engine/protocol/fields.ts'
import type { Mismatch } from '../check.ts'

/** What the listener reports of one event. `reached` is a site's props beneath every hook. */
export type Sighting = {
  order: [born: number, count: number]
  event: string
  input: Fields
  result?: Fields
  reached?: Fields
  isHeard?: boolean
  isCall?: boolean
}

/** A site's latest drawing, as lines. `isHeard`: the mod had a part in it. */
export type SeenDrawing = { request: RenderRequest; subject: string; lines: string[]; isHeard: boolean }

/** Every site's latest drawing, and a line for each event since the last look. */
export type Observation = { drawings: SeenDrawing[]; events: string[] }

/** The mod's calls that a person sees. The rest show in what it draws. */
export const SHOWN_CALLS = ['ui.open', 'ui.close', 'ui.toast', 'ui.status', 'ui.log', 'ui.copy', 'prompt.fill']
/** Events that are about Claude Code's own commands, tools and tips, and so differ with each version and account. */
const OWN_AFFAIRS = /^(plugin\.register|\w+\.(describe|offer)|ui\.tip|prompt\.(compose|section|context|attachment))$/
/** A command step sends the whole line, where a real one has to be typed. */
const TYPING = /^(prompt\.(edit|change|autocomplete)|ui\.key)$/
/** Of the engine's events that share a name with a call, those that a person causes. */
const PERSONS = /^(command\.run|session\.append|ui\.(close|scroll|focus))$/
const VOLATILE = new Set(
  'press ref cwd model transcript_path clientId resume session_id sessionId prompt_id'.split(' '),
)
/** modstage has its own words for this note to the model. */
const CAVEAT = /(<local-command-caveat>)[^<]*/g
const MAX_LINES_SHOWN = 8
const MAX_LINE_LENGTH = 300

const canonical = (value: unknown): string =>
  JSON.stringify(value ?? null, (name, each: unknown) => {
    if (VOLATILE.has(name)) return undefined
    return isFields(each) ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1))) : each
  })
    .replace(/[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/g, '<id>')
    .replace(CAVEAT, '$1')

function treeLines(node: unknown, indent = ''): string[] {
  if (!isFields(node)) return [indent + canonical(node)]
  const { type, children = [], ...rest } = node
  const own = `${indent}${String(type)} ${canonical(rest)}`.replace(/ \{\}$/, '')
  return [own, ...[children].flat().flatMap(child => treeLines(child, `${indent} `))]
}

function drawingOf({ input, result, reached = {}, isHeard = false }: Sighting): SeenDrawing {
  const request = input as RenderRequest
  const { surface, component, requestId, props } = request
  const rewritten = Object.entries(reached).filter(([name, value]) => canonical(value) !== canonical(props[name]))
  return {
    request,
    // The ids of other sites are made up anew in each session.
    subject: [surface, component, ...(component === 'Pane' ? [requestId] : [])].join(' '),
    lines: [...treeLines(result), ...rewritten.map(([name, value]) => `props.${name} ${canonical(value)}`)],
    isHeard,
  }
}

export const siteKey = ({ surface, component, requestId }: RenderRequest): string =>
  [surface, component, requestId].join(' ')

/** Gathers what the listener reports. */
export class Observer {
  readonly #drawings = new Map<string, Sighting>()
  #events: Sighting[] = []

  add(sighting: Sighting): void {
    if (sighting.event !== 'ui.render') return void this.#events.push(sighting)
    const key = siteKey(sighting.input as RenderRequest)
    const [born, count] = this.#drawings.get(key)?.order ?? [0, 0]
    // Reports may overtake each other.
    if ((sighting.order[0] - born || sighting.order[1] - count) >= 0) this.#drawings.set(key, sighting)
  }

  saw(event: string): boolean {
    return this.#events.some(sighting => sighting.event === event)
  }

  /** `hooks` are the mod's. Claude Code's trace also names a plugin whose matcher went on to turn the event down. */
  look(hooks: Registration[], isCommand: boolean): Observation {
    const isCompared = ({ event, input, isHeard }: Sighting): boolean =>
      isHeard === true &&
      hooks.some(
        ({ plugin, pattern, matcher = {} }) => selects(pattern, event) && matches(matcher, plugin, event, input),
      ) &&
      !OWN_AFFAIRS.test(event) &&
      !(isCommand && TYPING.test(event)) &&
      (!CALLS.has(event) || PERSONS.test(event))
    const heard = this.#events.filter(isCompared).map(({ event, input, result }) => {
      const text = result?.text
      return `hears ${event} ${canonical(input)}${text ? `, and answers ${canonical(text)}` : ''}`
    })
    // How often a site is drawn is a race, and so is the count of the calls that are made meanwhile.
    const calls = this.#events.filter(({ isCall, input }) => isCall && input.to !== 'debug')
    const called = new Set(calls.map(({ event, input }) => `calls $.${event} ${canonical(input)}`))
    return { drawings: [...this.#drawings.values()].map(drawingOf), events: [...heard, ...called].sort() }
  }

  forgetEvents(): void {
    this.#events = []
  }
}

function lineDiff(subject: string, real: string[], ours: string[]): Mismatch[] {
  const changes = diffArrays(real, ours)
  const side = (which: 'removed' | 'added'): string[] =>
    changes
      .flatMap(change => (change[which] ? change.value : []))
      .slice(0, MAX_LINES_SHOWN)
      .map(line => line.trim().slice(0, MAX_LINE_LENGTH))
  return changes.some(({ added, removed }) => added || removed)
    ? [{ subject, real: side('removed'), ours: side('added') }]
    : []
}

/** Holds the sites that modstage had on show, and the step's events, against the real engine's. */
export function differences(real: Observation, ours: Observation): Mismatch[] {
  const drawings = ours.drawings.flatMap(({ subject, lines, isHeard }) => {
    const same = real.drawings.filter(drawing => drawing.subject === subject)
    const diffs = same.map(drawing => lineDiff(subject, drawing.lines, lines))
    if (diffs.some(diff => diff.length === 0) || !(isHeard || same.some(drawing => drawing.isHeard))) return []
    return diffs.at(-1) ?? lineDiff(subject, ['not drawn'], lines)
  })
  return [...lineDiff('events', real.events, ours.events), ...drawings]
}
