import { dirname, resolve } from 'node:path'
import { Problem } from '../protocol/problem.ts'
import { ENGINE_MODULES, pathInMod, resolveImport } from './resolve-import.ts'
import { readSource, type SourceFile } from './source-file.ts'
import { linksOf, type ModuleElement } from './source-links.ts'
import { stringOf, type Node } from './syntax.ts'

/** A Client's or a Shader's `module` prop. `path` is its file inside the mod, which is what the tree carries. */
export type NamedModule = { element: ModuleElement; literal: Node; file: string; path: string }

export type LinkedFile = { source: SourceFile; imports: Map<string, string>; modules: NamedModule[] }

/** An entry and all that it imports, by file. The entry comes first. */
export type ModuleGraph = Map<string, LinkedFile>

function link(source: SourceFile, root: string): LinkedFile {
  const links = linksOf(source)
  const [dynamicImport] = links.dynamicImports
  if (dynamicImport) {
    throw new Problem('A module that holds import() does not load.', {
      place: source.placeOf(dynamicImport),
      fix: 'Use an import declaration at the top of the file.',
    })
  }
  const imports = new Map<string, string>()
  for (const { from: literal } of links.imports) {
    const specifier = String(literal.value)
    if (ENGINE_MODULES.includes(specifier)) continue
    imports.set(specifier, resolveImport(specifier, source.placeOf(literal), root))
  }
  const modules = links.modules.flatMap(({ element, node, value }): NamedModule[] => {
    const specifier = stringOf(value)
    // A Shader whose file cannot be read shows its Svg, and the mod loads.
    if (element === 'Shader') {
      const file = resolve(dirname(source.file), specifier ?? '')
      return value && specifier !== undefined ? [{ element, literal: value, file, path: pathInMod(root, file) }] : []
    }
    if (!value || specifier === undefined) {
      throw new Problem(`The module of a ${element} must be a string literal, since it is read from the source.`, {
        place: source.placeOf(value ?? node),
        fix: 'Write the path in place, as in module="./board.tsx".',
      })
    }
    const file = resolveImport(specifier, source.placeOf(value), root)
    return [{ element, literal: value, file, path: pathInMod(root, file) }]
  })
  return { source, imports, modules }
}

/** Throws a `Problem` for a file that does not parse, or an import that Claude Code would not follow. */
export function readGraph(entry: string, root: string): ModuleGraph {
  const graph: ModuleGraph = new Map()
  const files = new Set([entry])
  for (const file of files) {
    const linked = link(readSource(file), root)
    graph.set(file, linked)
    for (const imported of linked.imports.values()) files.add(imported)
  }
  return graph
}
