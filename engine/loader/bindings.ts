import { keptWith } from '../protocol/kept-with.ts'
import type { SourceFile } from './source-file.ts'
import { isFunction, unwrap, walk, type Node, type NodeOf } from './syntax.ts'

export type Name = NodeOf<'Identifier'> | NodeOf<'JSXIdentifier'>

/** `by` is the declarator, function, import specifier or the like that declares it. */
export type Declaration = { id: Name; by: Node; scope: Node; isConst: boolean }

/** What each name in a file means. */
export type Bindings = {
  parentOf(node: Node): Node | undefined
  /** The node together with any `as`, `!` and parentheses around it, and what holds that. */
  contextOf(node: Node): { whole: Node; parent: Node }
  declarations(name: string, within?: Node): Declaration[]
  references(name: string, within?: Node): Name[]
  declarationOf(reference: Name): Declaration | undefined
  /** The value of the `const NAME = …` that a node names. */
  constantOf(node: Node): { declaration: Declaration; value: Node } | undefined
}

const BLOCKS = /^(Program|BlockStatement|StaticBlock|TSModuleBlock|SwitchStatement|For(In|Of)?Statement)$/
const NAMED = new Set(['FunctionDeclaration', 'ClassDeclaration', 'TSEnumDeclaration', 'TSModuleDeclaration'])
/** Fields whose identifier names a property, a label or another module's export, unless it is computed. */
const NOT_A_VARIABLE = ['key', 'property', 'label', 'imported', 'exported', 'meta'] as const

const contains = (outer: Node, inner: Node): boolean => outer.start <= inner.start && inner.end <= outer.end

function namesIn(pattern: Node | null | undefined): Name[] {
  switch (pattern?.type) {
    case 'Identifier':
      return [pattern]
    case 'ObjectPattern':
      return pattern.properties.flatMap(part => namesIn(part.type === 'Property' ? part.value : part))
    case 'ArrayPattern':
      return pattern.elements.flatMap(namesIn)
    case 'AssignmentPattern':
      return namesIn(pattern.left)
    case 'RestElement':
      return namesIn(pattern.argument)
    case 'TSParameterProperty':
      return namesIn(pattern.parameter)
    default:
      return []
  }
}

function isVariable(node: Node, parent: Node): node is Name {
  if (node.type === 'JSXIdentifier') return parent.type === 'JSXMemberExpression' && parent.object === node
  if (node.type !== 'Identifier' || parent.type === 'TSEnumMember') return false
  const fields = parent as unknown as Record<string, unknown>
  const isShared = fields.value === node || fields.local === node
  return isShared || fields.computed === true || !NOT_A_VARIABLE.some(field => fields[field] === node)
}

function append<Item>(lists: Map<string, Item[]>, name: string, item: Item): void {
  if (!lists.get(name)?.push(item)) lists.set(name, [item])
}

export const bindingsOf = keptWith(({ program }: SourceFile): Bindings => {
  const declared = new Map<string, Declaration[]>()
  const referred = new Map<string, Name[]>()
  const ids = new Set<Node>()

  function scopeAround(node: Node, isHoisted = false): Node {
    const parent = node.parent ?? program
    const isScope = isHoisted ? parent === program || isFunction(parent) : BLOCKS.test(parent.type)
    return isScope ? parent : scopeAround(parent, isHoisted)
  }

  function declare(pattern: Node | null | undefined, by: Node, scope: Node, isConst = false): void {
    for (const id of namesIn(pattern)) {
      ids.add(id)
      append(declared, id.name, { id, by, scope, isConst })
    }
  }

  walk(program, (node, parent) => {
    if (!parent) return
    if (isVariable(node, parent)) {
      if (!ids.has(node)) append(referred, node.name, node)
    } else if (node.type === 'VariableDeclaration') {
      const scope = scopeAround(node, node.kind === 'var')
      for (const declarator of node.declarations) declare(declarator.id, declarator, scope, node.kind === 'const')
    } else if (node.type === 'CatchClause') declare(node.param, node, node)
    else if (node.type === 'FunctionExpression' || node.type === 'ClassExpression') declare(node.id, node, node)
    else if (NAMED.has(node.type) && 'id' in node) declare(node.id, node, scopeAround(node))
    else if (parent.type === 'ImportDeclaration' && 'local' in node) declare(node.local, node, program)
    if (isFunction(node)) for (const parameter of node.params) declare(parameter, parameter, node)
  })

  const declarationOf = (reference: Name): Declaration | undefined =>
    declared
      .get(reference.name)
      ?.filter(({ scope }) => scope === program || contains(scope, reference))
      .sort((a, b) => a.scope.end - a.scope.start - (b.scope.end - b.scope.start))[0]

  return {
    parentOf: node => node.parent ?? undefined,
    contextOf(node) {
      let whole = node
      while (unwrap(whole.parent!) === unwrap(node)) whole = whole.parent!
      return { whole, parent: whole.parent! }
    },
    declarations: (name, within) => (declared.get(name) ?? []).filter(({ id }) => !within || contains(within, id)),
    references: (name, within) => (referred.get(name) ?? []).filter(id => !within || contains(within, id)),
    declarationOf,
    constantOf(node) {
      const name = unwrap(node)
      const declaration = name.type === 'Identifier' ? declarationOf(name) : undefined
      if (!declaration?.isConst || declaration.by.type !== 'VariableDeclarator') return undefined
      const { id, init } = declaration.by
      return id === declaration.id && init ? { declaration, value: unwrap(init) } : undefined
    },
  }
})
