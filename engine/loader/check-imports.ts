import { Problem } from '../protocol/problem.ts'
import { didYouMean } from '../wording/did-you-mean.ts'
import { exportsOf, findExport } from './module-exports.ts'
import type { ModuleGraph } from './module-graph.ts'
import { linksOf } from './source-links.ts'

/** All that `claude-code` holds when a mod runs. The rest of it is types. */
export const STATE_LIBRARY = ['atom', 'derive', 'memberOf', 'read', 'update']

/** The first import of a name that is not there. Claude Code keeps every import that is not marked `type`. */
export function findMissingImport(graph: ModuleGraph): Problem | undefined {
  for (const { source, imports } of graph.values()) {
    for (const { from, names } of linksOf(source).imports) {
      const specifier = String(from.value)
      const file = imports.get(specifier)
      if (!file && specifier !== 'claude-code') continue
      const isThere = (name: string) =>
        name === '*' || (file ? findExport(graph, file, name) : STATE_LIBRARY.includes(name))
      const missing = names.find(name => !isThere(name))
      if (missing === undefined) continue
      const known = file ? [...exportsOf(graph.get(file)!.source).named.keys()] : STATE_LIBRARY
      return new Problem(`"${specifier}" exports no value named "${missing}".`, {
        place: source.placeOf(from),
        fix: didYouMean(missing, known) ?? `If it is a type, write "import { type ${missing} }". If not, export it.`,
      })
    }
  }
  return undefined
}
