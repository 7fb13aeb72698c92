import type { InspectedModule } from '../../engine/loader/inspect-module.ts'
import type { Contract } from '../../engine/loader/read-contract.ts'
import type { HookFacts } from '../../engine/loader/scan/describe-hooks.ts'
import type { StateName } from '../../engine/loader/scan/module-uses.ts'
import type { ModuleScan } from '../../engine/loader/scan/scan-module.ts'
import { Problem } from '../../engine/protocol/problem.ts'

const listOr = (items: readonly string[], nothing = 'nothing'): string => items.join(', ') || nothing
const named = (refs: readonly StateName[]): string[] => refs.map(({ plugin, key }) => `${plugin}.${key}`)
const ifAny = (label: string, items: readonly string[]): string[] =>
  items.length > 0 ? [`${label}: ${listOr(items)}`] : []

const bothWays = (what: string, reads: string[], writes: string[]): string[] =>
  reads.length + writes.length > 0 ? [`${what} writes: ${listOr(writes)}`, `${what} reads: ${listOr(reads)}`] : []

function hookNotes(hooks: HookFacts[]): string[] {
  const withKeys = ({ label, defaultKeys }: HookFacts) =>
    defaultKeys.length > 0 ? `${label} (default matcher key: ${defaultKeys.join(', ')})` : label
  return [
    `hooks: ${listOr(hooks.map(withKeys))}`,
    ...hooks.filter(hook => hook.ownCommands.length > 0 && !hook.isGate).map(({ label }) => `own command: ${label}`),
    ...hooks
      .filter(hook => hook.isGate)
      .map(({ label, hasCatch }) => `gating hook ${hasCatch ? 'with' : 'without'} .catch: ${label}`),
  ]
}

function callsNote({ uses, calls, nextTo }: ModuleScan): string {
  const describe = (name: string) => {
    const routes = new Set(calls.filter(call => call.name === name && !call.isByLibrary).map(({ via }) => via))
    return routes.size === 0 || routes.has(undefined) ? `$.${name}` : `$.${name} (via ${[...routes].sort().join(', ')})`
  }
  return `calls: ${listOr([...uses.calls.map(describe), ...nextTo.map(tier => `next.to:${tier}`)], 'nothing on $')}`
}

/** What a hooks module does, a line for each kind of thing. */
export function moduleNotes({ scan, clients, wasm }: InspectedModule): string[] {
  const { env, state, hosts, registers } = scan.uses
  const nouns = scan.nouns instanceof Problem ? undefined : scan.nouns
  return [
    ...hookNotes(scan.hooks),
    callsNote(scan),
    ...bothWays('env', env.reads, env.writes),
    ...bothWays('state', named(state.reads), named(state.writes)),
    ...ifAny('state kept with the transcript', named(state.kept ?? [])),
    ...ifAny('hosts', hosts.named),
    ...ifAny(
      'hosts known only at run time',
      hosts.unread.map(call => `$.${call}`),
    ),
    ...(['command', 'tool', 'agent'] as const).flatMap(noun => ifAny(`${noun}s registered`, registers[noun])),
    ...ifAny('nouns added', nouns ? [...nouns.adds, ...nouns.addsUnlessThere] : []),
    ...ifAny('nouns withheld or replaced', nouns ? [...nouns.withholds, ...nouns.replaces] : []),
    ...ifAny('Client modules', [...clients.keys()]),
    ...ifAny('WebAssembly', [...wasm.keys()]),
  ]
}

export const contractNotes = ({ path, nouns, state }: Contract & { path: string }): string[] => [
  `types ${path} declares on $: ${listOr(nouns.map(noun => `$.${noun}`))}`,
  ...ifAny(`types ${path} declares state`, state),
]
