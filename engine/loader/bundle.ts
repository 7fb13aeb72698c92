import { dirname, resolve } from 'node:path'
import { stripVTControlCharacters } from 'node:util'
import { rolldown, type Plugin, type RolldownError } from 'rolldown'
import { Problem } from '../protocol/problem.ts'
import { findMissingImport } from './check-imports.ts'
import type { Bundle } from './loaded-mod.ts'
import { markPlaces } from './mark-places.ts'
import { readGraph, SUPPORT_CODE, type ModuleGraph } from './module-graph.ts'
import { PLACES_PRELUDE } from './places-prelude.ts'
import type { SourceFile } from './source-file.ts'
import { linksOf } from './source-links.ts'

const ENTRY = '\0entry'
const NOTHING = '\0nothing'
/** Every file of a mod is an ES module, so each is served under a name that says so, whatever its own suffix is. */
const AS_MODULE = '.mjs'
const fileOf = (id: string): string => id.slice(0, -AS_MODULE.length)
const ENGINE = '\0engine:'

/**
 * Stands for a module of the engine's. Named imports stay plain identifiers, so that a function that uses one can be
 * rebuilt from its text. Only a graph that takes the whole module, whose names are not known here, goes without that.
 */
function engineModule(specifier: string, graph: ModuleGraph): string {
  const call = `__engine(${JSON.stringify(specifier)})`
  const imports = [...graph.values()].flatMap(({ source }) => linksOf(source).imports)
  const names = new Set(imports.filter(({ from }) => from.value === specifier).flatMap(({ names }) => names))
  const isNamed = [...names].every(name => /^\w+$/.test(name) && name !== 'default')
  return isNamed ? `export const { ${[...names].join(', ')} } = ${call}` : `module.exports = ${call}`
}

/** Serves the graph's own text, so that what is bundled is what was checked even if a file is saved meanwhile. */
function servePlugin(entry: string, graph: ModuleGraph, root: string): Plugin {
  return {
    name: 'mod',
    resolveId(specifier, importer) {
      if (specifier === ENTRY || importer === ENTRY) return specifier
      if (SUPPORT_CODE.engineModules.includes(specifier)) return ENGINE + specifier
      const file = graph.get(fileOf(importer ?? ''))?.imports.get(specifier)
      // What is not in the graph is an import of types alone, written `import { type A }`.
      return file ? file + AS_MODULE : NOTHING
    },
    load(id) {
      if (id === ENTRY) return `import * as all from ${JSON.stringify(entry + AS_MODULE)}; __exports = all`
      if (id.startsWith(ENGINE)) return engineModule(id.slice(ENGINE.length), graph)
      const linked = graph.get(fileOf(id))
      if (!linked) return { code: '', moduleType: 'js' }
      const { code, map } = markPlaces(linked.source, root)
      return { code, map, moduleType: linked.source.language }
    },
  }
}

function bundleProblem(error: unknown, entry: string): Problem {
  const [first = error as RolldownError] = (error as { errors?: RolldownError[] }).errors ?? []
  const [message = ''] = stripVTControlCharacters(first.message).split('\n')
  return new Problem(message.replace(/^\[\w+\] (Error: )?/, ''), {
    place: { file: first.id ? fileOf(first.id) : entry, ...(first.loc && { line: first.loc.line }) },
    fix: 'Mend the code at this place.',
  })
}

async function build(graph: ModuleGraph, root: string): Promise<Bundle> {
  const entry = graph.keys().next().value!
  const isAsync = [...graph.values()].some(({ source }) => linksOf(source).awaitsAtTop)
  const bundler = await rolldown({
    input: ENTRY,
    cwd: dirname(entry),
    plugins: [servePlugin(entry, graph, root)],
    platform: 'neutral',
    tsconfig: false,
    treeshake: false,
    logLevel: 'silent',
    experimental: { attachDebugInfo: 'none' },
    transform: {
      target: 'node20',
      typescript: { onlyRemoveTypeImports: true },
      jsx: { runtime: 'classic', pragma: 'h', pragmaFrag: 'Fragment', pure: false, throwIfNamespace: false },
    },
  })
  try {
    const { output } = await bundler.generate({
      format: 'esm',
      dir: dirname(entry),
      sourcemap: 'hidden',
      sourcemapExcludeSources: true,
      minify: false,
      comments: false,
      postBanner: `(${isAsync ? 'async ' : ''}function (__engine) { 'use strict'; let __exports; ${PLACES_PRELUDE}`,
      postFooter: 'return __exports })',
    })
    const { code, map } = output[0]
    const sources = map!.sources
      .map(source => resolve(dirname(entry), source ?? ENTRY))
      .map(id => (graph.has(id) ? id : fileOf(id)))
    return { code, map: JSON.stringify({ version: 3, sources, names: [], mappings: map!.mappings }), file: entry }
  } catch (error) {
    throw bundleProblem(error, entry)
  } finally {
    await bundler.close()
  }
}

/** The last bundle of each entry. It goes when the entry's text changes, or its file is forgotten. */
const built = new WeakMap<SourceFile, { root: string; sources: SourceFile[]; bundle: Bundle }>()

/** Bundles a graph, whose first file is its entry. */
export async function bundleGraph(graph: ModuleGraph, root: string): Promise<Bundle> {
  const sources = [...graph.values()].map(({ source }) => source)
  const last = built.get(sources[0]!)
  const isSame =
    last?.root === root &&
    last.sources.length === sources.length &&
    last.sources.every((one, index) => one === sources[index])
  const bundle = isSame ? last.bundle : await build(graph, root)
  built.set(sources[0]!, { root, sources, bundle })
  return bundle
}

/** Bundles a test or story file of the mod at `root`, with all that it imports. */
export async function bundleFile(file: string, root: string): Promise<Bundle> {
  const graph = readGraph(resolve(file), resolve(root), SUPPORT_CODE)
  const missing = findMissingImport(graph)
  if (missing) throw missing
  return bundleGraph(graph, resolve(root))
}
