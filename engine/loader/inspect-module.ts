import { Problem } from '../protocol/problem.ts'
import { findMissingImport } from './check-imports.ts'
import { checkScan } from './check-scan.ts'
import { attempt, type Finding } from './findings.ts'
import type { ShaderFile } from './loaded-mod.ts'
import { exportsOf } from './module-exports.ts'
import { MOD_CODE, readGraph, type ModuleGraph } from './module-graph.ts'
import { missingFile, namedFile } from './named-files.ts'
import type { Contract } from './read-contract.ts'
import { readText } from './read-text.ts'
import { pathInMod } from './resolve-import.ts'
import { constantString } from './scan/read-hosts.ts'
import { scanModule, type ModuleScan } from './scan/scan-module.ts'
import type { SourceFile } from './source-file.ts'
import { linksOf, type FileUse } from './source-links.ts'
import { unwrap } from './syntax.ts'

/** The files that a module names, each by its path in the mod. */
type NamedFiles = {
  clients: Map<string, ModuleGraph | undefined>
  wasm: Map<string, string>
  shaders: Map<string, ShaderFile | undefined>
}

export type InspectedModule = NamedFiles & { graph: ModuleGraph; scan: ModuleScan; compilesBytes: boolean }

export type ModuleSetting = {
  root: string
  plugin: string
  contract: Contract
  /** What the findings are filed under. */
  path: string
  findings: Finding[]
  files: Set<string>
}

const fileUsesOf = (graph: ModuleGraph): [FileUse, SourceFile][] =>
  [...graph.values()].flatMap(({ source }) =>
    linksOf(source).fileUses.map((use): [FileUse, SourceFile] => [use, source]),
  )

/** Anything but a string is taken for bytes made at run time. */
const isPath = ({ value }: FileUse, source: SourceFile): boolean =>
  value !== undefined && (unwrap(value).type === 'TemplateLiteral' || constantString(value, source) !== undefined)

function readClient(file: string, { root, files }: ModuleSetting): ModuleGraph {
  const graph = readGraph(file, root, MOD_CODE, files)
  const names = [...exportsOf(graph.get(file)!.source).named.keys()]
  if (names.includes('default') || names.filter(name => /^[A-Z](?:$|.*[a-z])/.test(name)).length === 1) return graph
  throw new Problem("A Client's module must export one component.", {
    place: { file },
    fix: 'Make it the default export, or the only one with a PascalCase name.',
  })
}

/** Throws for a Client or a `.wasm` path that cannot be read off the source. */
function readNamedFiles(graph: ModuleGraph, scan: ModuleScan, setting: ModuleSetting): NamedFiles {
  const { root, path, findings, files } = setting
  const named: NamedFiles = { clients: new Map(), wasm: new Map(), shaders: new Map() }
  for (const [use, source] of fileUsesOf(graph)) {
    const { kind } = use
    if (kind === 'wasm' && !(isPath(use, source) && scan.calls.some(({ node }) => node === use.node))) continue
    const locate = () => namedFile(use, source, root)
    const file = kind === 'Shader' ? attempt(findings, 'error', path, locate) : locate()
    const inMod = file === undefined ? '?' : pathInMod(root, file)
    if (kind === 'Shader') named.shaders.set(inMod, undefined)
    if (file === undefined || (kind === 'Client' && named.clients.has(inMod))) continue

    files.add(file)
    const problem = missingFile(use, source, file)
    if (problem) findings.push({ severity: kind === 'Client' ? 'fatal' : 'error', path, problem })
    else if (kind === 'wasm') named.wasm.set(inMod, file)
    else if (kind === 'Shader')
      named.shaders.set(
        inMod,
        attempt(findings, 'error', path, () => ({ file, text: readText(file) })),
      )
    if (kind === 'Client') {
      named.clients.set(inMod, problem ? undefined : attempt(findings, 'fatal', path, () => readClient(file, setting)))
    }
  }
  return named
}

/** Reads a hooks module and all that it names. `undefined` when it cannot be read; the findings say why. */
export function inspectModule(file: string, setting: ModuleSetting): InspectedModule | undefined {
  const { root, path, findings, files } = setting
  const read = attempt(findings, 'fatal', path, () => {
    const graph = readGraph(file, root, MOD_CODE, files)
    const scan = scanModule(graph)
    return { graph, scan, ...readNamedFiles(graph, scan, setting) }
  })
  if (!read) return undefined

  const { graph, scan, clients } = read
  findings.push(...checkScan(scan, setting.plugin, setting.contract, file).map(finding => ({ ...finding, path })))
  for (const linked of [graph, ...clients.values()]) {
    const problem = linked && findMissingImport(linked)
    if (problem) findings.push({ severity: 'unloadable', path, problem })
  }
  const compilesBytes = fileUsesOf(graph).some(([use, source]) => use.kind === 'wasm' && !isPath(use, source))
  return { ...read, compilesBytes }
}
