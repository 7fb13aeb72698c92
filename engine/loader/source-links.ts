import { ELEMENT_NAMES } from '../catalog/elements.ts'
import { keptWith } from '../protocol/kept-with.ts'
import type { SourceFile } from './source-file.ts'
import { isFunction, keyOf, nameOf, stringOf, unwrap, walk, type Node, type NodeOf } from './syntax.ts'

/** A Client, a Shader or a `$.wasm.compile` call. `value` is what it gives as its file's path. */
export type FileUse = { kind: 'Client' | 'Shader' | 'wasm'; node: Node; value?: Node; mayBeReplaced?: boolean }

export type Import = { from: NodeOf<'Literal'>; names: string[] }

/** The places where a file reaches beyond itself, and where it builds elements. */
export type SourceLinks = {
  imports: Import[]
  /** Syntax with which a module does not load. */
  refused: { node: Node; what: string; fix: string }[]
  awaitsAtTop: boolean
  importMetas: Node[]
  fileUses: FileUse[]
  breaksPromptCache: boolean
  /** `needsBraces`: a JSX child or attribute, where an expression cannot stand bare. */
  elements: { node: Node; needsBraces: boolean }[]
}

/** By node type, or by the keyword of a declaration. Claude Code compiles all but the first to an import that it refuses. */
const REFUSED_SYNTAX: Record<string, { what: string; fix: string } | undefined> = {
  ImportExpression: { what: 'import()', fix: 'Use an import declaration at the top of the file.' },
  Decorator: { what: 'a decorator', fix: 'Call the function instead.' },
  AccessorProperty: { what: 'an accessor field', fix: 'Write a getter and a setter.' },
  using: { what: 'a using declaration', fix: 'Use try and finally.' },
  'await using': { what: 'a using declaration', fix: 'Use try and finally.' },
}

const CONSTRUCTORS = new Set<string | undefined>([...ELEMENT_NAMES, 'h'])

const awaits = (node: Node): boolean =>
  node.type === 'AwaitExpression' || (node.type === 'ForOfStatement' && node.await)

export const isType = (part: Node): boolean =>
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

/** `props` are the attributes or properties written for it, when they are written out. */
function elementAt(node: Node): { name?: string; props?: Node[] } | undefined {
  if (node.type === 'JSXElement')
    return { name: nameOf(node.openingElement.name), props: node.openingElement.attributes }
  if (node.type === 'JSXFragment') return {}
  if (node.type !== 'CallExpression' || !CONSTRUCTORS.has(nameOf(node.callee))) return undefined
  const isFactory = nameOf(node.callee) === 'h'
  const [tag, given] = isFactory ? node.arguments : [node.callee, ...node.arguments]
  const props = given && unwrap(given)
  return {
    name: tag && (nameOf(tag) ?? stringOf(tag)),
    props: props?.type === 'ObjectExpression' ? props.properties : [],
  }
}

function moduleProp(props: Node[] = []): Pick<FileUse, 'value' | 'mayBeReplaced'> {
  const index = props.findLastIndex(
    prop => (prop.type === 'JSXAttribute' ? nameOf(prop.name) : keyOf(prop)) === 'module',
  )
  const prop = props[index]
  if (prop?.type !== 'JSXAttribute' && prop?.type !== 'Property') return {}
  return {
    value: prop.value ?? undefined,
    mayBeReplaced: props.slice(index).some(({ type }) => type.includes('Spread')),
  }
}

function wasmUse(node: Node): FileUse | undefined {
  const callee = node.type === 'CallExpression' ? unwrap(node.callee) : undefined
  if (callee?.type !== 'MemberExpression' || nameOf(callee) !== 'compile') return undefined
  const isOnDollar = unwrap(callee.object).type === 'MemberExpression' && nameOf(callee.object) === 'wasm'
  return isOnDollar ? { kind: 'wasm', node, value: (node as NodeOf<'CallExpression'>).arguments[0] } : undefined
}

export const linksOf = keptWith(({ program }: SourceFile): SourceLinks => {
  const links: SourceLinks = {
    imports: [],
    refused: [],
    awaitsAtTop: false,
    importMetas: [],
    fileUses: [],
    breaksPromptCache: false,
    elements: [],
  }
  let functionEnd = 0
  walk(program, (node, parent) => {
    if (node.type === 'Identifier' || node.type === 'Literal') return
    if (isFunction(node)) functionEnd = Math.max(functionEnd, node.end)
    if (node.start >= functionEnd && awaits(node)) links.awaitsAtTop = true
    const refused = REFUSED_SYNTAX[node.type === 'VariableDeclaration' ? node.kind : node.type]
    if (refused) links.refused.push({ node, ...refused })
    if (node.type === 'MetaProperty' && node.meta.name === 'import') links.importMetas.push(node)
    if (parent?.type === 'ObjectExpression' && keyOf(node) === 'breakPromptCache') links.breaksPromptCache = true
    const imported = parent === program && importedBy(node)
    if (imported) links.imports.push(imported)
    const wasm = wasmUse(node)
    if (wasm) links.fileUses.push(wasm)
    const element = elementAt(node)
    if (!element) return
    // Wrapping a link of an optional chain would stop the chain's short circuit.
    if (node.type !== 'CallExpression' || parent?.type !== 'MemberExpression') {
      const needsBraces = ['JSXElement', 'JSXFragment', 'JSXAttribute'].includes(parent?.type ?? '')
      links.elements.push({ node, needsBraces })
    }
    if (element.name === 'Client' || element.name === 'Shader') {
      links.fileUses.push({ kind: element.name, node, ...moduleProp(element.props) })
    }
  })
  return links
})
