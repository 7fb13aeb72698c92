import { unwrap, type Node, type NodeOf } from '../loader/syntax.ts'
import { MAX_POINTERS } from '../protocol/shader.ts'
import { asTest, binary, not } from './arithmetic.ts'
import { float, type Term } from './graph.ts'
import { LIMITS } from './limits.ts'
import { scopeIn, type Jumps, type Reader } from './reader.ts'
import { declare, reference } from './references.ts'
import { refuse } from './refusal.ts'
import { repeat, type Turn } from './repeat.ts'
import { termOf, type Scope, type Value } from './value.ts'

const refuseBounds = (): never =>
  refuse(
    "This loop's start, end and step are not all known while the file is read.",
    'Write it as for (let i = 0; i < 8; i++), or up to pointerCount, and break early.',
  )

const boundOf = (value: Value): number =>
  value?.kind === 'term' && value.type === 'float' && value.known ? value.known[0]! : refuseBounds()

const isNamed = (node: Node, name: string): boolean => {
  const bare = unwrap(node)
  return bare.type === 'Identifier' && bare.name === name
}

/** `i < end`, alone or before an `&&`. */
function comparisonIn(test: Node | null): NodeOf<'BinaryExpression'> {
  const node = test && unwrap(test)
  if (node?.type === 'LogicalExpression' && node.operator === '&&') return comparisonIn(node.left)
  return node?.type === 'BinaryExpression' && /^([<>]=?|[=!]==?)$/.test(node.operator) ? node : refuseBounds()
}

/** What an update adds to the counter, if it is about the counter. */
function stepOf(reader: Reader, node: Node, counter: string, scope: Scope): number | undefined {
  if (node.type === 'UpdateExpression' && isNamed(node.argument, counter)) return node.operator === '++' ? 1 : -1
  if (node.type !== 'AssignmentExpression' || !isNamed(node.left, counter)) return undefined
  const right = unwrap(node.right)
  const isSpeltOut = node.operator === '=' && right.type === 'BinaryExpression' && isNamed(right.left, counter)
  const [sign, amount] = isSpeltOut ? [right.operator, right.right] : [node.operator.slice(0, -1), right]
  if (sign !== '+' && sign !== '-')
    refuse("A loop's step must be the same on every turn.", 'Use i++, i += n or i -= n.')
  return boundOf(reader.evaluate(amount, scope)) * (sign === '+' ? 1 : -1)
}

function readBody(reader: Reader, body: Node, scope: Scope, jumps: Jumps): void {
  reader.paths.leavable(
    leave => void reader.execute(body, scope, { return: jumps.return, break: jumps.break, continue: leave }),
  )
}

export function forLoop(reader: Reader, node: NodeOf<'ForStatement'>, outside: Scope, jumps: Jumps): void {
  const { graph, paths } = reader
  const scope = scopeIn(outside)
  if (node.init?.type !== 'VariableDeclaration' || !node.update) return refuseBounds()
  reader.execute(node.init, scope, jumps)
  const comparison = comparisonIn(node.test)
  const counter = [...scope.names.keys()].find(name => isNamed(comparison.left, name)) ?? refuseBounds()
  const start = boundOf(reference(reader, comparison.left, scope).value)
  const update = unwrap(node.update)
  const updates = (update.type === 'SequenceExpression' ? update.expressions : [update]).map(unwrap)
  const steps = updates.map(part => stepOf(reader, part, counter, scope))
  const step = steps.find(found => found !== undefined) ?? refuseBounds()

  const pointerCount = graph.input('float', 'pointerCount')
  const endOf = (value: Value) => (value === pointerCount ? MAX_POINTERS : boundOf(value))
  const end = endOf(reader.evaluate(comparison.right, scope))
  let turns = 0
  for (let at = start; binary(graph, comparison.operator, float(at), float(end)).known![0]; at += step)
    if (++turns > LIMITS.turns) refuse(`This loop has over ${LIMITS.turns} turns.`, 'Take fewer, or nest two loops.')

  const turn: Turn = (index, inner) => {
    const turnScope = scopeIn(scope)
    const scaled = step === 1 ? index : binary(graph, '*', index, float(step))
    const count = start === 0 ? scaled : binary(graph, '+', scaled, float(start))
    turnScope.names.set(counter, { cell: paths.cell(count, true), fixedAs: "the loop's counter" })
    const bound = reader.evaluate(comparison.right, turnScope)
    if (endOf(bound) !== end) refuseBounds()
    if (bound === pointerCount || unwrap(node.test!) !== comparison) {
      const goesOn = asTest(graph, termOf(reader.evaluate(node.test!, turnScope)))
      paths.branch(not(graph, goesOn), () => void inner.break())
    }
    if (!paths.isOver) readBody(reader, node.body, turnScope, inner)
    if (!paths.isOver) updates.forEach((part, place) => steps[place] ?? reader.evaluate(part, turnScope))
  }
  if (turns > 1) repeat(reader, turns, jumps, turn)
  else if (turns === 1) paths.leavable(leave => void turn(float(0), { ...jumps, break: leave }))
}

export function forOfLoop(reader: Reader, node: NodeOf<'ForOfStatement'>, outside: Scope, jumps: Jumps): void {
  const { graph, paths } = reader
  const { left, body } = node
  if (left.type !== 'VariableDeclaration') return refuse('This loop declares no name.', 'Write for (const x of list).')
  const readTurn = (item: Value, inner: Jumps) => {
    const scope = scopeIn(outside)
    declare(reader, left.declarations[0]!.id, item, scope, left.kind === 'const' ? 'a const' : undefined)
    readBody(reader, body, scope, inner)
  }
  const items = reader.evaluate(node.right, outside)
  if (items?.kind === 'list') {
    paths.leavable(leave => {
      const inner = { ...jumps, break: leave }
      for (const cell of items.fields.values()) if (!paths.isOver) readTurn(paths.read(cell), inner)
      return undefined
    })
  } else if (items?.kind === 'handle' && items.entry) {
    repeat(reader, MAX_POINTERS, jumps, (index: Term, inner) => {
      paths.branch(binary(graph, '>=', index, graph.input('float', 'pointerCount')), () => void inner.break())
      readTurn(items.entry!(index), inner)
    })
  } else refuse('for...of cannot go over this.', 'Give it a list, a range or the pointers.')
}
