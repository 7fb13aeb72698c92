import { isFunction, unwrap, type Node } from '../loader/syntax.ts'

const COMPARISONS: Record<string, (a: number, b: number) => boolean> = {
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '===': (a, b) => a === b,
  '!==': (a, b) => a !== b,
}

function numberOf(wrapped: Node): number | undefined {
  const node = unwrap(wrapped)
  return node.type === 'Literal' && typeof node.value === 'number' ? node.value : undefined
}

/** Whether a test holds, when its literals alone say so. Names and arithmetic are not worked out. */
function truthOf(wrapped: Node): boolean | undefined {
  const node = unwrap(wrapped)
  if (node.type === 'Literal') return /^(boolean|number)$/.test(typeof node.value) ? Boolean(node.value) : undefined
  if (node.type === 'UnaryExpression' && node.operator === '!') {
    const truth = truthOf(node.argument)
    return truth === undefined ? undefined : !truth
  }
  if (node.type === 'BinaryExpression') {
    const [left, right] = [numberOf(node.left), numberOf(node.right)]
    return left === undefined || right === undefined ? undefined : COMPARISONS[node.operator]?.(left, right)
  }
  if (node.type !== 'LogicalExpression' || node.operator === '??') return undefined
  const [decisive, sides] = [node.operator === '||', [truthOf(node.left), truthOf(node.right)]]
  return sides.includes(decisive) ? decisive : sides.includes(undefined) ? undefined : !decisive
}

/** The part of a choice that its literals rule out. */
function deadSideOf(node: Node): Node | null | undefined {
  if (node.type === 'IfStatement' || node.type === 'ConditionalExpression') {
    const truth = truthOf(node.test)
    return truth === undefined ? undefined : truth ? node.alternate : node.consequent
  }
  const isCutShort =
    node.type === 'LogicalExpression' && node.operator !== '??' && truthOf(node.left) === (node.operator === '||')
  return isCutShort ? node.right : undefined
}

const isAlwaysKept = (node: Node): boolean =>
  node.type === 'SwitchStatement' ||
  node.type === 'LabeledStatement' ||
  (node.type === 'VariableDeclaration' && node.kind === 'var')

/**
 * Whether Claude Code drops this before it looks at the syntax, as it does what is in `if (false) { … }`. A `switch`, a
 * label or a `var` there stays, unless a function around it goes.
 */
export function isDropped(node: Node): boolean {
  let isDroppable = !isAlwaysKept(node)
  for (let inner = node; inner.parent; inner = inner.parent) {
    isDroppable ||= isFunction(inner)
    if (isDroppable && deadSideOf(inner.parent) === inner) return true
  }
  return false
}
