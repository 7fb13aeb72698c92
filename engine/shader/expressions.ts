import { unwrap, type Node, type NodeOf } from '../loader/syntax.ts'
import { asFloats, asTest, binary, laneWise, not } from './arithmetic.ts'
import { bool, float } from './graph.ts'
import type { Reader } from './reader.ts'
import { destructure, nameOfKey, reference } from './references.ts'
import { refuse } from './refusal.ts'
import { termOf, type Scope, type Value } from './value.ts'

const refuseOperator = (operator: string): never => refuse(`A shader has no ${operator}.`, 'Take it out.')

function unary({ graph }: Reader, operator: string, value: Value): Value {
  if (operator === 'void') return undefined
  if (!'!+-~'.includes(operator)) refuseOperator(operator)
  const term = termOf(value)
  if (operator === '!') return not(graph, asTest(graph, term))
  if (operator === '~') return binary(graph, '^', term, float(-1))
  if (term.type === 'int') return operator === '-' ? binary(graph, '-', float(0), term) : term
  if (operator === '+') return asFloats(graph, term)
  return term.known && term.type === 'float' ? float(-term.known[0]!) : laneWise(graph, 'negate', [term])
}

function combine(reader: Reader, node: Node, operator: string, left: Value, right: () => Value): Value {
  const { graph, paths } = reader
  if (operator === 'in' || operator === 'instanceof') refuseOperator(operator)
  if (operator === '??') return left ?? right()
  if (operator === '&&' || operator === '||') {
    const test = left?.kind === 'term' ? asTest(graph, left) : bool(left !== undefined)
    const kept = () => (left?.kind === 'term' && left.type === 'bool' ? bool(operator === '||') : left)
    return operator === '&&' ? paths.branch(test, right, kept) : paths.branch(test, kept, right)
  }
  const other = right()
  graph.at = node.start
  if (/^[=!]=/.test(operator) && !(left && other)) return bool((left === other) === operator.startsWith('='))
  return binary(graph, operator, termOf(left), termOf(other))
}

function assign(reader: Reader, node: NodeOf<'AssignmentExpression'>, scope: Scope): Value {
  const right = () => reader.evaluate(node.right, scope)
  if (node.left.type === 'ArrayPattern' || node.left.type === 'ObjectPattern') {
    const whole = right()
    destructure(reader, node.left, whole, scope, (target, part) => reference(reader, target, scope).set(part))
    return whole
  }
  const target = reference(reader, node.left, scope)
  const value = node.operator === '=' ? right() : combine(reader, node, node.operator.slice(0, -1), target.value, right)
  target.set(value)
  return value
}

function recordOf(reader: Reader, { properties }: NodeOf<'ObjectExpression'>, scope: Scope): Value {
  const fields = properties.map(property => {
    if (property.type !== 'Property' || property.kind !== 'init')
      return refuse(
        'A record holds plain fields only.',
        'Use a function in place of a getter or setter.',
        property.start,
      )
    return [nameOfKey(property), reader.evaluate(property.value, scope)] as const
  })
  return reader.paths.record(fields)
}

export function evaluate(reader: Reader, wrapped: Node, scope: Scope): Value {
  const { graph, paths } = reader
  const node = unwrap(wrapped)
  const value = (part: Node) => reader.evaluate(part, scope)
  switch (node.type) {
    case 'Literal':
      if (typeof node.value === 'number') return float(node.value)
      if (typeof node.value === 'boolean') return bool(node.value)
      if (typeof node.value === 'string') return { kind: 'text', text: node.value }
      break
    case 'Identifier':
    case 'MemberExpression':
      return reference(reader, node, scope).value
    case 'ArrayExpression':
      return paths.list(node.elements.map(element => (element ? value(element) : undefined)))
    case 'ObjectExpression':
      return recordOf(reader, node, scope)
    case 'ArrowFunctionExpression':
    case 'FunctionExpression':
    case 'FunctionDeclaration':
      return { kind: 'closure', node, scope }
    case 'CallExpression': {
      const [callee, args] = [value(node.callee), node.arguments.map(value)]
      graph.at = node.start
      return reader.call(callee, args)
    }
    case 'UnaryExpression':
      return unary(reader, node.operator, value(node.argument))
    case 'BinaryExpression':
    case 'LogicalExpression':
      return combine(reader, node, node.operator, value(node.left), () => value(node.right))
    case 'ConditionalExpression': {
      const [ifTrue, ifFalse] = [() => value(node.consequent), () => value(node.alternate)]
      return paths.branch(asTest(graph, termOf(value(node.test))), ifTrue, ifFalse)
    }
    case 'AssignmentExpression':
      return assign(reader, node, scope)
    case 'UpdateExpression': {
      const target = reference(reader, node.argument, scope)
      const next = binary(graph, node.operator[0]!, termOf(target.value), float(1))
      target.set(next)
      return node.prefix ? next : target.value
    }
    case 'SequenceExpression':
      return node.expressions.map(value).at(-1)
  }
  return refuse('A shader cannot hold this kind of value.', 'Use numbers, vectors, booleans, lists and records.')
}
