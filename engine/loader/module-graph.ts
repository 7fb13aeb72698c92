import { Problem } from '../protocol/problem.ts'
import { resolveImport } from './resolve-import.ts'
import { readSource, type SourceFile } from './source-file.ts'
import { linksOf } from './source-links.ts'

export type LinkedFile = { source: SourceFile; imports: Map<string, string> }

/** An entry and all that it imports, by file. The entry comes first. */
export type ModuleGraph = Map<string, LinkedFile>

/** What some code may import from the engine, and how large it may be. */
export type CodeKind = { engineModules: string[]; fileBytes: number; totalBytes: number }

const MIB = 1024 * 1024
/** Hooks modules and Client modules, within Claude Code's limits. */
export const MOD_CODE: CodeKind = { engineModules: ['claude-code'], fileBytes: MIB, totalBytes: 8 * MIB }
/** Tests and stories. */
export const SUPPORT_CODE: CodeKind = {
  engineModules: ['claude-code', 'claude-code/testing', 'claude-code/shader'],
  fileBytes: 8 * MIB,
  totalBytes: 32 * MIB,
}

function link(source: SourceFile, root: string, kind: CodeKind): LinkedFile {
  const links = linksOf(source)
  const [refused] = links.refused
  if (refused) {
    throw new Problem(`A module that holds ${refused.what} does not load.`, {
      place: source.placeOf(refused.node),
      fix: refused.fix,
    })
  }
  const imports = new Map<string, string>()
  for (const { from } of links.imports) {
    const specifier = String(from.value)
    if (!kind.engineModules.includes(specifier))
      imports.set(specifier, resolveImport(specifier, source.placeOf(from), root))
  }
  return { source, imports }
}

/**
 * Throws a `Problem` for a file that does not parse, or an import that Claude Code would not follow. `files` gains each
 * file before it is read, so that a watcher knows of the broken one.
 */
export function readGraph(entry: string, root: string, kind: CodeKind, files = new Set<string>()): ModuleGraph {
  const graph: ModuleGraph = new Map()
  const queue = new Set([entry])
  let bytes = 0
  for (const file of queue) {
    files.add(file)
    const source = readSource(file, kind.fileBytes)
    if ((bytes += Buffer.byteLength(source.text)) > kind.totalBytes) {
      throw new Problem(`This module and its imports come to more than ${kind.totalBytes / MIB} MiB.`, {
        place: { file: entry },
        fix: 'Move the bulk into a data file, and read it with $.fs.read.',
      })
    }
    const linked = link(source, root, kind)
    graph.set(file, linked)
    for (const imported of linked.imports.values()) queue.add(imported)
  }
  return graph
}
