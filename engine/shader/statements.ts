import type { Node } from '../loader/syntax.ts'
import { asTest } from './arithmetic.ts'
import { forLoop, forOfLoop } from './loops.ts'
import { scopeIn, type Jumps, type Reader } from './reader.ts'
import { declare } from './references.ts'
import { refuse } from './refusal.ts'
import { termOf, type Scope } from './value.ts'

const isForTypes = (node: Node): boolean =>
  (node.type.startsWith('TS') && node.type !== 'TSExportAssignment') || ('declare' in node && node.declare === true)

/** Reads statements in order, as far as they are reached. Functions are declared first. */
export function executeAll(reader: Reader, statements: Node[], scope: Scope, jumps: Jumps): void {
  for (const node of statements) {
    if (node.type === 'FunctionDeclaration' && node.id)
      declare(reader, node.id, { kind: 'closure', node, scope }, scope, 'a function')
  }
  for (const node of statements) if (!reader.paths.isOver) reader.execute(node, scope, jumps)
}

export function execute(reader: Reader, node: Node, scope: Scope, jumps: Jumps): void {
  if (isForTypes(node)) return
  const { graph, paths } = reader
  switch (node.type) {
    case 'EmptyStatement':
    case 'FunctionDeclaration':
      return
    case 'ExpressionStatement':
      return void reader.evaluate(node.expression, scope)
    case 'BlockStatement':
      return executeAll(reader, node.body, scopeIn(scope), jumps)
    case 'VariableDeclaration':
      for (const { id, init } of node.declarations) {
        const value = init ? reader.evaluate(init, scope) : undefined
        declare(reader, id, value, scope, node.kind === 'const' ? 'a const' : undefined)
      }
      return
    case 'IfStatement': {
      const side = (statement: Node | null) => () => void (statement && reader.execute(statement, scope, jumps))
      const test = asTest(graph, termOf(reader.evaluate(node.test, scope)))
      return void paths.branch(test, side(node.consequent), side(node.alternate))
    }
    case 'ForStatement':
      return forLoop(reader, node, scope, jumps)
    case 'ForOfStatement':
      return forOfLoop(reader, node, scope, jumps)
    case 'ReturnStatement':
      return jumps.return(node.argument ? reader.evaluate(node.argument, scope) : undefined)
    case 'BreakStatement':
      return jumps.break?.()
    case 'ContinueStatement':
      return jumps.continue?.()
    default:
      refuse('A shader cannot hold this kind of statement.', 'Use const, let, if, for and return.')
  }
}
