import { Problem } from '../../protocol/problem.ts'
import { exportsOf } from '../module-exports.ts'
import type { ModuleGraph } from '../module-graph.ts'
import { parseSource, type SourceFile } from '../source-file.ts'
import { describeHook, type HookFacts } from './describe-hooks.ts'
import { ownFunction } from './find-function.ts'
import { followOn } from './follow-on.ts'
import { presentUses, readUses, sorted, type ModuleUses } from './module-uses.ts'
import { readNouns, type Nouns } from './read-nouns.ts'
import { refusal, type DollarCall, type Located, type ScanState } from './scan-state.ts'
import { readStateUses, type StateUses } from './state-refs.ts'

export type ModuleScan = {
  uses: ModuleUses
  hooks: HookFacts[]
  calls: DollarCall[]
  state: StateUses
  nextTo: string[]
  nouns: Nouns | Problem
}

function findRegister(source: SourceFile): Located {
  const fix = 'Write "export function register(on, options) { … }" in this file.'
  const exported = exportsOf(source).named.get('register')
  if (!exported || !('node' in exported)) {
    throw new Problem('The hooks module declares no export named register.', { place: { file: source.file }, fix })
  }
  const register = ownFunction(exported.node, source)
  if (register) return register
  throw refusal(
    source,
    exported.node,
    'register must be a function declaration, or a const that is given a function.',
    fix,
  )
}

/**
 * Reads what a hooks module hooks and calls by following `on`, `$` and `next` from `register`, as Claude Code does
 * before it runs any. Throws a `Problem` where that cannot be done, since such a module does not load.
 */
export function scanModule(graph: ModuleGraph): ModuleScan {
  const state: ScanState = { graph, registrations: [], calls: [], nextTo: new Set(), followed: new Set() }
  followOn(findRegister(graph.values().next().value!.source), 0, state)
  const nouns = readNouns(
    state.registrations.find(({ pattern }) => pattern === 'engine.create'),
    state,
  )
  const stateUses = readStateUses(state)
  const uses = readUses(state, stateUses)
  const hooks = state.registrations.map(registration => describeHook(registration, uses.registers.command))
  return { uses, hooks, calls: state.calls, state: stateUses, nextTo: sorted(state.nextTo), nouns }
}

/** The same for a module that is only text and imports no file, such as a test's inline plugin. */
export function scanInlineModule(text: string, file = 'inline.ts'): { uses: Partial<ModuleUses>; nextTo: string[] } {
  const { uses, nextTo } = scanModule(new Map([[file, { source: parseSource(file, text), imports: new Map() }]]))
  return { uses: presentUses(uses), nextTo }
}
