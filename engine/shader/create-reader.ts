import type { Node } from '../loader/syntax.ts'
import { evaluate } from './expressions.ts'
import { bool, Graph, refuseSize } from './graph.ts'
import { Paths } from './paths.ts'
import { scopeIn, type Reader } from './reader.ts'
import { declare } from './references.ts'
import { blaming, refuse } from './refusal.ts'
import { execute } from './statements.ts'
import type { Value } from './value.ts'

/** Constants fold away and leave no step, so the reading itself needs a bound. Claude Code gives up near here too. */
const MAX_NODES_READ = 3_000_000

function call(reader: Reader, callee: Value, args: Value[]): Value {
  if (callee?.kind === 'builtin') return callee.call(args)
  if (callee?.kind !== 'closure') return refuse('This is not a function.', 'Check what the name holds.')
  const { paths } = reader
  const { node } = callee
  if (paths.calls.has(node)) refuse('A function calls itself, and calls are inlined.', 'Use a for loop.')
  const { reached } = paths
  paths.calls.add(node)
  paths.reached = bool(true)
  const scope = scopeIn(callee.scope)
  const body = node.body!
  const value = paths.leavable(leave => {
    node.params.forEach((param, place) => declare(reader, param, args[place], scope))
    if (body.type !== 'BlockStatement') return reader.evaluate(body, scope)
    return void reader.execute(body, scope, { return: leave })
  })
  paths.calls.delete(node)
  paths.reached = reached
  return value
}

export function createReader(): Reader {
  const graph = new Graph()
  let nodesRead = 0
  const reading = <Result>(node: Node, read: () => Result): Result => {
    const { at } = graph
    graph.at = node.start
    const result = blaming(node.start, ++nodesRead > MAX_NODES_READ ? refuseSize : read)
    graph.at = at
    return result
  }
  const reader: Reader = {
    graph,
    paths: new Paths(graph),
    evaluate: (node, scope) => reading(node, () => evaluate(reader, node, scope)),
    execute: (node, scope, jumps) => reading(node, () => execute(reader, node, scope, jumps)),
    call: (callee, args) => call(reader, callee, args),
  }
  return reader
}
