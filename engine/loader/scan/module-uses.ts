import { selectedEvents } from '../../catalog/patterns.ts'
import { propertyOf, stringOf, unwrap } from '../syntax.ts'
import { constantString, isWrittenOut, readHost } from './read-hosts.ts'
import { refusal, type DollarCall, type ScanState } from './scan-state.ts'
import type { StateRef, StateUses } from './state-refs.ts'

export type StateName = { plugin: string; key: string }

/** What a hooks module's source says that it does. Every list but `events` is sorted, and none repeats itself. */
export type ModuleUses = {
  events: string[]
  calls: string[]
  env: { reads: string[]; writes: string[] }
  state: { reads: StateName[]; writes: StateName[]; kept?: StateName[] }
  hosts: { named: string[]; unread: string[] }
  registers: Record<'command' | 'tool' | 'agent' | 'unread', string[]>
}

/** Calls that hooks hear as another. */
const HEARD_AS: Record<string, string> = { 'http.stream': 'http.fetch', 'model.stream': 'model.complete' }

export const sorted = (names: Iterable<string | undefined>): string[] =>
  [...new Set(names)].filter(name => name !== undefined).sort()

function stateNames(refs: StateRef[]): StateName[] {
  const byName = new Map(refs.map(({ plugin, key }) => [`${plugin}.${key}`, { plugin, key }]))
  return sorted(byName.keys()).map(name => byName.get(name)!)
}

function variableOf({ name, node, source }: DollarCall): string {
  const variable = stringOf(node.arguments[0])
  if (variable !== undefined) return variable
  throw refusal(
    source,
    node,
    `$.${name} must be given the variable's name as a string literal.`,
    `Write $.${name}("HOME").`,
  )
}

/** The name and aliases at a `register` call; `undefined` for each that is not spelt there. */
function registeredNames({
  node: {
    arguments: [options],
  },
  source,
}: DollarCall): (string | undefined)[] {
  const aliases = propertyOf(options, 'aliases')
  const list = aliases && unwrap(aliases)
  const others = !list ? [] : list.type === 'ArrayExpression' ? list.elements : [null]
  return isWrittenOut(options)
    ? [propertyOf(options, 'name'), ...others].map(name => constantString(name, source))
    : [undefined]
}

function readRegisters({ calls, registrations }: ScanState): ModuleUses['registers'] {
  const heard = new Set(registrations.flatMap(({ pattern }) => selectedEvents(pattern)))
  const registers: ModuleUses['registers'] = { command: [], tool: [], agent: [], unread: [] }
  for (const noun of ['agent', 'command', 'tool'] as const) {
    const event = `${noun}.register`
    const names = calls.filter(({ name }) => name === event).flatMap(registeredNames)
    registers[noun] = sorted(names)
    const mayRename = (noun !== 'tool' && heard.has(event)) || (names.length > 0 && heard.has('engine.create'))
    if (mayRename || names.includes(undefined)) registers.unread.push(event)
  }
  return registers
}

export function readUses(state: ScanState, { reads, writes, kept }: StateUses): ModuleUses {
  const { calls, registrations } = state
  const variables = (verb: string) => sorted(calls.filter(({ name }) => name === `env.${verb}`).map(variableOf))
  return {
    events: [...new Set(registrations.map(({ pattern }) => pattern))],
    calls: sorted(calls.flatMap(({ name }) => [name, HEARD_AS[name]])),
    env: { reads: variables('get'), writes: variables('set') },
    state: { reads: stateNames(reads), writes: stateNames(writes), ...(kept.length > 0 && { kept: stateNames(kept) }) },
    hosts: {
      named: sorted(calls.map(call => readHost(call).named)),
      unread: sorted(calls.filter(call => readHost(call).isUnread).map(({ name }) => name)),
    },
    registers: readRegisters(state),
  }
}

/** As `plugin.register` carries them: a group with nothing in it is left out. */
export const presentUses = (uses: ModuleUses): Partial<ModuleUses> =>
  Object.fromEntries(
    Object.entries(uses).filter(([, group]) => Array.isArray(group) || Object.values(group).flat().length > 0),
  )
