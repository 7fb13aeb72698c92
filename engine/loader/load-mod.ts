import { basename, dirname, resolve } from 'node:path'
import { Problem } from '../protocol/problem.ts'
import { bundleGraph } from './bundle.ts'
import { hooksFileOf, manifestOf } from './find-mods.ts'
import type { Bundle, LoadedMod } from './loaded-mod.ts'
import { readGraph } from './module-graph.ts'
import { isObject, readJson } from './read-json.ts'
import { isFile } from './read-text.ts'

/** Reads and bundles the mod in a folder. Rejects with a `Problem` for whatever Claude Code would not load. */
export async function loadMod(folder: string): Promise<LoadedMod> {
  const root = resolve(folder)
  for (const file of [manifestOf(root), hooksFileOf(root)]) {
    if (!isFile(file)) throw new Problem(`The mod has no ${basename(file)}.`, { place: { file }, fix: 'Create it.' })
  }
  const { value: manifest } = readJson(manifestOf(root), { allowsBom: true })
  if (!isObject(manifest) || typeof manifest.name !== 'string') {
    throw new Problem('The manifest has no name.', { place: { file: manifestOf(root) }, fix: 'Add "name".' })
  }
  const { value: hooks } = readJson(hooksFileOf(root), { allowsBom: false })
  const path: unknown = isObject(hooks) && Array.isArray(hooks.modules) ? hooks.modules[0] : undefined
  if (typeof path !== 'string') {
    throw new Problem('hooks.json names no module.', { place: { file: hooksFileOf(root) }, fix: 'Add "modules".' })
  }
  const graph = readGraph(resolve(dirname(hooksFileOf(root)), path), root)
  const files = new Set([manifestOf(root), hooksFileOf(root), ...graph.keys()])
  const clients: Record<string, Bundle> = {}
  for (const named of [...graph.values()].flatMap(({ modules }) => modules)) {
    if (named.element !== 'Client' || named.path in clients) continue
    const clientGraph = readGraph(named.file, root)
    for (const file of clientGraph.keys()) files.add(file)
    clients[named.path] = await bundleGraph(clientGraph)
  }
  return { name: manifest.name, root, manifest, modules: [await bundleGraph(graph)], clients, files: [...files] }
}
