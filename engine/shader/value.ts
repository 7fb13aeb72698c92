import type { FunctionNode } from '../loader/syntax.ts'
import type { Term } from './graph.ts'
import { refuse } from './refusal.ts'

/** A variable, or a field of a list or record. What a branch writes to it is kept by the `Paths`. */
export type Cell = { value: Value; serial: number; isVariable: boolean; isTopLevel: boolean; isWritten?: boolean }

/** `fixedAs` says why it cannot be set. */
export type Binding = { cell: Cell; fixedAs?: string }
export type Scope = { parent?: Scope; names: Map<string, Binding> }

/** Lists and records are shared by reference, and are gone from the compiled program. */
export type Group = { kind: 'list' | 'record'; fields: Map<string, Cell> }
export type Closure = { kind: 'closure'; node: FunctionNode; scope: Scope }
export type Builtin = { kind: 'builtin'; call: (args: Value[]) => Value }
/** A pass, a table, the scene, the pointers or the shader itself. */
export type Handle = { kind: 'handle'; what: string; member?: (name: string) => Value; entry?: (index: Term) => Value }

/** What an expression gives while the file is read. Only terms reach the GPU. */
export type Value = Term | Group | Closure | Builtin | Handle | { kind: 'text'; text: string } | undefined

export const isGroup = (value: Value): value is Group => value?.kind === 'list' || value?.kind === 'record'

const refuseText = (): never =>
  refuse('A shader does not work with strings.', 'Use numbers. A string may only be the value of an option.')

export function termOf(value: Value): Term {
  if (value?.kind === 'term') return value
  if (value?.kind === 'text') refuseText()
  if (value) refuse('A number, a vector or a boolean is needed here.', 'Read a field or an entry of it, or call it.')
  return refuse('Something here has no value.', 'Check for a missing argument, field, entry or return.')
}

export function knownLanes(value: Value): number[] {
  const term = termOf(value)
  if (term.known && term.type !== 'bool') return term.known
  return refuse('This number must be known while the file is read.', 'Work it out from constants alone.')
}

export function knownNumber(value: Value): number {
  const [number, ...more] = knownLanes(value)
  return more.length === 0 ? number! : refuse('This is a vector, and a number is needed.', 'Pick a lane.')
}
