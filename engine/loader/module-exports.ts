import { keptWith } from '../protocol/kept-with.ts'
import { bindingsOf } from './bindings.ts'
import type { ModuleGraph } from './module-graph.ts'
import type { SourceFile } from './source-file.ts'
import { exportName, isType } from './source-links.ts'
import { walk, type Node } from './syntax.ts'

/** `node` is a name of the file's own, or what `export default` is given. */
export type Export = { node: Node } | { from: string; name: string }
export type Exports = { named: Map<string, Export>; stars: string[] }

/** A file's exports that exist when it runs. */
export const exportsOf = keptWith((source: SourceFile): Exports => {
  const exported: Exports = { named: new Map(), stars: [] }
  for (const node of source.program.body) {
    if (isType(node)) continue
    if (node.type === 'ExportDefaultDeclaration' && node.declaration.type !== 'TSInterfaceDeclaration') {
      exported.named.set('default', { node: node.declaration })
    } else if (node.type === 'ExportAllDeclaration') {
      if (node.exported) exported.named.set(exportName(node.exported), { node })
      else exported.stars.push(node.source.value)
    } else if (node.type === 'ExportNamedDeclaration') {
      for (const { exported: name, local } of node.specifiers.filter(specifier => !isType(specifier))) {
        const entry = node.source ? { from: node.source.value, name: exportName(local) } : { node: local }
        exported.named.set(exportName(name), entry)
      }
      for (const id of node.declaration ? declaredBy(node.declaration, source) : []) {
        exported.named.set(exportName(id), { node: id })
      }
    }
  }
  return exported
})

function declaredBy(declaration: Node, source: SourceFile): Node[] {
  if (declaration.type !== 'VariableDeclaration') return 'id' in declaration && declaration.id ? [declaration.id] : []
  const ids: Node[] = []
  for (const { id } of declaration.declarations) {
    walk(id, node => {
      if (node.type === 'Identifier' && bindingsOf(source).declarationOf(node)?.id === node) ids.push(node)
    })
  }
  return ids
}

/** Where an export is written, through any re-exports. `engine` when it comes from one of the engine's modules. */
export function findExport(
  graph: ModuleGraph,
  file: string,
  name: string,
  seen = new Set<string>(),
): { source: SourceFile; node: Node } | 'engine' | undefined {
  const { source, imports } = graph.get(file)!
  if (seen.has(`${name} ${file}`)) return undefined
  seen.add(`${name} ${file}`)
  const follow = (specifier: string, taken: string) =>
    imports.has(specifier) ? findExport(graph, imports.get(specifier)!, taken, seen) : 'engine'

  const { named, stars } = exportsOf(source)
  const entry = named.get(name)
  if (entry) return 'node' in entry ? { source, node: entry.node } : follow(entry.from, entry.name)
  const found = name === 'default' ? [] : stars.map(specifier => follow(specifier, name))
  return found.find(one => typeof one === 'object') ?? found.find(Boolean)
}
