import type { Node } from '../loader/syntax.ts'
import type { Graph } from './graph.ts'
import type { Paths } from './paths.ts'
import type { Scope, Value } from './value.ts'

/** Where `return`, `break` and `continue` lead from a statement. */
export type Jumps = { return(value: Value): void; break?(): void; continue?(): void }

/** Reads a file's code into terms. Expressions, statements and loops reach each other through it. */
export type Reader = {
  graph: Graph
  paths: Paths
  evaluate(node: Node, scope: Scope): Value
  execute(node: Node, scope: Scope, jumps: Jumps): void
  call(callee: Value, args: Value[]): Value
}

export const scopeIn = (parent?: Scope): Scope => ({ parent, names: new Map() })
