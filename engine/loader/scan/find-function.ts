import { bindingsOf, type Name } from '../bindings.ts'
import { findExport } from '../module-exports.ts'
import type { ModuleGraph } from '../module-graph.ts'
import type { SourceFile } from '../source-file.ts'
import { takenName } from '../source-links.ts'
import { isFunction, unwrap, type Node } from '../syntax.ts'
import { refusal, type Located } from './scan-state.ts'

/** The module and export that a name is imported from. */
export function importOf(name: Name, source: SourceFile): { from: string; name: string } | undefined {
  const bindings = bindingsOf(source)
  const specifier = bindings.declarationOf(name)?.by
  const statement = specifier && bindings.parentOf(specifier)
  return statement?.type === 'ImportDeclaration'
    ? { from: statement.source.value, name: takenName(specifier!) }
    : undefined
}

/** The function that a node is, or names at the top of its file: a declaration that is never assigned to, or a const. */
export function ownFunction(wrapped: Node, source: SourceFile): Located | undefined {
  const node = unwrap(wrapped)
  if (isFunction(node)) return { source, node }
  if (node.type !== 'Identifier') return undefined
  const bindings = bindingsOf(source)
  const declaration = bindings.declarationOf(node)
  if (declaration?.scope !== source.program) return undefined
  const value = declaration.by.type === 'FunctionDeclaration' ? declaration.by : bindings.constantOf(node)?.value
  const isAssigned = bindings.references(node.name).some(reference => {
    const { whole, parent } = bindings.contextOf(reference)
    return (
      parent.type === 'AssignmentExpression' &&
      parent.left === whole &&
      bindings.declarationOf(reference) === declaration
    )
  })
  return value && isFunction(value) && !isAssigned ? { source, node: value, name: node.name } : undefined
}

/** As `ownFunction`, and through the mod's own imports. */
export function findFunction(wrapped: Node, source: SourceFile, graph: ModuleGraph): Located | undefined {
  const node = unwrap(wrapped)
  const imported = node.type === 'Identifier' ? importOf(node, source) : undefined
  if (!imported || node.type !== 'Identifier') return ownFunction(node, source)
  const file = graph.get(source.file)?.imports.get(imported.from)
  const found = file === undefined ? undefined : findExport(graph, file, imported.name)
  const located = typeof found === 'object' ? ownFunction(found.node, found.source) : undefined
  return located && { ...located, name: node.name }
}

/** Without TypeScript's `this`, which is no parameter at run time. */
export const parametersOf = ({ node }: Located): Node[] =>
  node.params.filter(parameter => parameter.type !== 'Identifier' || parameter.name !== 'this')

/** Whether a function reads its own `arguments`, which would reach every parameter unseen. */
function argumentsUse({ source, node }: Located): Node | undefined {
  const bindings = bindingsOf(source)
  const ownerOf = (inner: Node | undefined): Node | undefined =>
    !inner || (isFunction(inner) && inner.type !== 'ArrowFunctionExpression')
      ? inner
      : ownerOf(bindings.parentOf(inner))
  return bindings.references('arguments', node).find(reference => ownerOf(reference) === node)
}

/** Every use of the parameter that receives `what`. Throws where it could be used under another name. */
export function usesOfParameter(located: Located, index: number, what: '$' | 'on' | 'next'): Name[] {
  const { source, node } = located
  const hidden = argumentsUse(located)
  if (hidden)
    throw refusal(source, hidden, `"arguments" is read in a function that receives ${what}.`, 'Name its parameters.')

  const parameters = parametersOf(located)
  const parameter = parameters.slice(0, index).find(({ type }) => type === 'RestElement') ?? parameters[index]
  if (!parameter) return []
  if (parameter.type !== 'Identifier') {
    const message = `The parameter that receives ${what} must be a plain name, with no pattern, rest or default.`
    throw refusal(source, parameter, message, `Write it as "${what}".`)
  }
  const bindings = bindingsOf(source)
  const again = bindings.declarations(parameter.name, node).find(({ id, by }) => id !== parameter && by !== node)
  if (again) {
    const message = `"${parameter.name}" holds ${what}, and is declared again inside its function.`
    throw refusal(source, again.id, message, 'Rename the inner one.')
  }
  return bindings.references(parameter.name, node)
}
