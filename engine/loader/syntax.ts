import type { ESTree } from 'rolldown/utils'

export type Node = ESTree.Node
export type NodeOf<Type extends Node['type']> = Extract<Node, { type: Type }>

const isNode = (value: unknown): value is Node => typeof value === 'object' && value !== null && 'type' in value

export type FunctionNode = ESTree.Function | ESTree.ArrowFunctionExpression
export const isFunction = (node: Node): node is FunctionNode =>
  node.type === 'FunctionDeclaration' || node.type === 'FunctionExpression' || node.type === 'ArrowFunctionExpression'

/** Syntax that only the type checker reads. */
const TYPE_FIELDS = new Set(['typeAnnotation', 'typeArguments', 'typeParameters', 'returnType', 'superTypeArguments'])
const TYPE_NODES = new Set(['TSInterfaceDeclaration', 'TSTypeAliasDeclaration', 'TSDeclareFunction'])

/**
 * Every node under `root` that has a meaning at run time, parents first, each with its `parent` set. It keeps its own
 * stack, since generated code can nest deeper than calls can.
 */
function listNodes(root: Node): Node[] {
  const nodes: Node[] = []
  const stack = [root]
  const children: Node[] = []
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (TYPE_NODES.has(node.type) || (node as { declare?: boolean }).declare) continue
    nodes.push(node)
    if (node.type === 'Literal' || (node.type === 'Identifier' && !node.decorators?.length)) continue
    for (const field in node) {
      const value: unknown = node[field as keyof Node]
      if (typeof value !== 'object' || value === null || field === 'parent' || TYPE_FIELDS.has(field)) continue
      if (isNode(value)) children.push(value)
      else if (Array.isArray(value)) for (const item of value) if (item) children.push(item)
    }
    for (let child = children.pop(); child; child = children.pop()) {
      child.parent = node
      stack.push(child)
    }
  }
  return nodes
}

const listed = new WeakMap<Node, Node[]>()

/** Visits every node that has a meaning at run time, parents first. */
export function walk(root: Node, visit: (node: Node, parent: Node | undefined) => void): void {
  if (!listed.has(root)) listed.set(root, listNodes(root))
  for (const node of listed.get(root)!) visit(node, node === root ? undefined : (node.parent ?? undefined))
}

/** The expression inside any `as`, `satisfies`, `!` and parentheses. */
export function unwrap(node: Node): Node {
  switch (node.type) {
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
    case 'TSInstantiationExpression':
    case 'ParenthesizedExpression':
    case 'JSXExpressionContainer':
      return unwrap(node.expression)
    default:
      return node
  }
}

/** The text of a string literal, or of a template with no holes. */
export function stringOf(wrapped: Node | null | undefined): string | undefined {
  const node = wrapped && unwrap(wrapped)
  if (node?.type === 'Literal' && typeof node.value === 'string') return node.value
  if (node?.type === 'TemplateLiteral' && node.expressions.length === 0)
    return node.quasis[0]?.value.cooked ?? undefined
  return undefined
}

/** The last name of `a`, `a.b` or `<a.b>`. */
export function nameOf(wrapped: Node): string | undefined {
  const node = unwrap(wrapped)
  if (node.type === 'Identifier' || node.type === 'JSXIdentifier') return node.name
  if (node.type === 'JSXMemberExpression') return node.property.name
  if (node.type === 'MemberExpression' && !node.computed) return nameOf(node.property)
  return undefined
}

/** The name of an object's or a pattern's property, when it is written out. */
export function keyOf(property: Node): string | undefined {
  if (property.type !== 'Property' || property.computed) return undefined
  return property.key.type === 'Literal' ? String(property.key.value) : nameOf(property.key)
}

/** The value written for `name` in an object literal. */
export function propertyOf(wrapped: Node | undefined, name: string): Node | undefined {
  const node = wrapped && unwrap(wrapped)
  if (node?.type !== 'ObjectExpression') return undefined
  const property = node.properties.findLast(candidate => keyOf(candidate) === name)
  return property?.type === 'Property' ? property.value : undefined
}
