import { Problem } from '../../protocol/problem.ts'
import type { ModuleGraph } from '../module-graph.ts'
import type { SourceFile } from '../source-file.ts'
import type { FunctionNode, Node, NodeOf } from '../syntax.ts'

export type Call = NodeOf<'CallExpression'>
/** A function, and the file that it is written in. */
export type Located = { source: SourceFile; node: FunctionNode; name?: string }

/** One `$.noun.verb(…)`, or a `read` or `update` that makes it. `via` names the function that it is in, when that is not the hook itself. */
export type DollarCall = { name: string; source: SourceFile; node: Call; via?: string; isByLibrary?: boolean }

/** One `on(…)`. */
export type Registration = {
  pattern: string
  source: SourceFile
  node: Call
  matcher?: Node
  hook: Located
  hasCatch: boolean
  usesNext: boolean
}

/** What following `on`, `$` and `next` through a module has found so far. */
export type ScanState = {
  graph: ModuleGraph
  registrations: Registration[]
  calls: DollarCall[]
  nextTo: Set<string>
  /** Parameters that have been followed, so that recursion ends. */
  followed: Set<Node>
}

export const refusal = (source: SourceFile, node: Node, message: string, fix: string): Problem =>
  new Problem(message, { place: source.placeOf(node), fix })

/** The call that `node` is the callee of, unless it is optional. */
export const callOf = ({ whole, parent }: { whole: Node; parent: Node }): Call | undefined =>
  parent.type === 'CallExpression' && parent.callee === whole && !parent.optional ? parent : undefined

/** The plain `.name` that `node` is followed by. */
export function memberOf({ whole, parent }: { whole: Node; parent: Node }): { name: string; node: Node } | undefined {
  if (parent.type !== 'MemberExpression' || parent.object !== whole || parent.computed || parent.optional)
    return undefined
  return { name: parent.property.name, node: parent }
}

export const hasSpread = (call: Call): boolean => call.arguments.some(({ type }) => type === 'SpreadElement')
