import { ELEMENT_NAMES } from '../protocol/elements.ts'
import { perSource } from './source-file.ts'
import { isFunction, nameOf, propertyOf, stringOf, walk, type Node, type NodeOf } from './syntax.ts'

export type ModuleElement = 'Client' | 'Shader'

export type Import = { from: NodeOf<'Literal'>; names: string[] }

/** The places where a file reaches beyond itself, and where it builds elements. */
export type SourceLinks = {
  imports: Import[]
  dynamicImports: Node[]
  awaitsAtTop: boolean
  /** Each Client and Shader, with its `module` prop if one is written. */
  modules: { element: ModuleElement; node: Node; value: Node | undefined }[]
  /** `needsBraces`: a JSX child or attribute, where an expression cannot stand bare. */
  elements: { node: Node; needsBraces: boolean }[]
}

const CONSTRUCTORS = new Set<string | undefined>([...ELEMENT_NAMES, 'h'])

const awaits = (node: Node): boolean =>
  node.type === 'AwaitExpression' ||
  (node.type === 'ForOfStatement' && node.await) ||
  (node.type === 'VariableDeclaration' && node.kind === 'await using')

const isType = (part: Node): boolean =>
  ('importKind' in part && part.importKind === 'type') || ('exportKind' in part && part.exportKind === 'type')

export const exportName = (name: Node): string => nameOf(name) ?? stringOf(name) ?? ''

/** The export that a specifier takes from the other module; `*` is all of them. */
export function takenName(specifier: Node): string {
  if (specifier.type === 'ImportSpecifier') return exportName(specifier.imported)
  if (specifier.type === 'ExportSpecifier') return exportName(specifier.local)
  return specifier.type === 'ImportDefaultSpecifier' ? 'default' : '*'
}

function importedBy(node: Node): Import | undefined {
  if (node.type === 'ExportAllDeclaration') return isType(node) ? undefined : { from: node.source, names: ['*'] }
  if (node.type !== 'ImportDeclaration' && node.type !== 'ExportNamedDeclaration') return undefined
  const names = node.specifiers.filter(specifier => !isType(specifier)).map(takenName)
  const isTypesOnly = isType(node) || (node.specifiers.length > 0 && names.length === 0)
  return isTypesOnly || !node.source ? undefined : { from: node.source, names }
}

function elementAt(node: Node): { name: string | undefined; module: Node | undefined } | undefined {
  if (node.type === 'JSXElement') {
    const { name, attributes } = node.openingElement
    const module = attributes.findLast(part => part.type === 'JSXAttribute' && nameOf(part.name) === 'module')
    return { name: nameOf(name), module: module?.type === 'JSXAttribute' ? (module.value ?? undefined) : undefined }
  }
  if (node.type === 'JSXFragment') return { name: undefined, module: undefined }
  if (node.type !== 'CallExpression' || !CONSTRUCTORS.has(nameOf(node.callee))) return undefined
  const [first, second] = node.arguments
  return nameOf(node.callee) === 'h'
    ? { name: first && (nameOf(first) ?? stringOf(first)), module: propertyOf(second, 'module') }
    : { name: nameOf(node.callee), module: propertyOf(first, 'module') }
}

export const linksOf = perSource(({ program }): SourceLinks => {
  const links: SourceLinks = { imports: [], dynamicImports: [], modules: [], elements: [], awaitsAtTop: false }
  let functionEnd = 0
  walk(program, (node, parent) => {
    if (isFunction(node)) functionEnd = Math.max(functionEnd, node.end)
    if (node.start >= functionEnd && awaits(node)) links.awaitsAtTop = true
    const imported = importedBy(node)
    if (imported) links.imports.push(imported)
    if (node.type === 'ImportExpression') links.dynamicImports.push(node)
    const element = elementAt(node)
    if (!element) return
    // Wrapping a link of an optional chain would stop the chain's short circuit.
    if (node.type !== 'CallExpression' || parent?.type !== 'MemberExpression') {
      const needsBraces = ['JSXElement', 'JSXFragment', 'JSXAttribute'].includes(parent?.type ?? '')
      links.elements.push({ node, needsBraces })
    }
    if ((element.name === 'Client' || element.name === 'Shader') && element.module) {
      links.modules.push({ element: element.name, node, value: element.module })
    }
  })
  return links
})
