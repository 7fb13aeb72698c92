import { Problem } from '../protocol/problem.ts'
import { bundleGraph } from './bundle.ts'
import { stopsLoad } from './findings.ts'
import { inspectMod } from './inspect-mod.ts'
import type { Bundle, LoadedMod } from './loaded-mod.ts'
import { hooksFileOf } from './read-hooks-file.ts'
import { readWasm } from './read-text.ts'
import { presentUses } from './scan/module-uses.ts'

/** Reads and bundles the mod in a folder. Rejects with a `Problem` for source that Claude Code would not load. */
export async function loadMod(folder: string): Promise<LoadedMod> {
  const { root, name, manifest, findings, hooksFiles, files } = inspectMod(folder)
  const stop = [...findings, ...hooksFiles.flatMap(hooksFile => hooksFile.findings)].find(stopsLoad)
  if (stop) throw stop.problem
  const module = hooksFiles.find(({ inspected }) => inspected)?.inspected
  if (!module) {
    throw new Problem('This plugin is no mod: it names no hooks module.', {
      place: { file: hooksFileOf(root) },
      fix: 'Write { "modules": ["./register.tsx"] } in this file, and export a register function from that one.',
    })
  }

  const bundleClient = async ([path, graph]: [string, typeof module.graph | undefined]): Promise<[string, Bundle]> => [
    path,
    await bundleGraph(graph!, root),
  ]
  const [hooks, ...clients] = await Promise.all([
    bundleGraph(module.graph, root),
    ...[...module.clients].map(bundleClient),
  ])
  return {
    name,
    root,
    manifest,
    modules: [hooks],
    clients: Object.fromEntries(clients),
    wasm: Object.fromEntries([...module.wasm].map(([path, file]) => [path, readWasm(file).toString('base64')])),
    shaders: Object.fromEntries(module.shaders),
    uses: presentUses(module.scan.uses),
    nextTo: module.scan.nextTo,
    files: [...files],
  }
}
