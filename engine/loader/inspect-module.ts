import { isEventName } from '../host/chain/patterns.ts'
import { CORE_NOUNS, EVENT_RULES, nounOf } from '../host/events/event-rules.ts'
import { Problem, type SourcePlace } from '../protocol/problem.ts'
import { didYouMean } from '../wording/did-you-mean.ts'
import { findMissingImport } from './check-imports.ts'
import { attempt, type Finding, type Severity } from './findings.ts'
import { exportsOf } from './module-exports.ts'
import { MOD_CODE, readGraph, type ModuleGraph } from './module-graph.ts'
import { missingFile, namedFile } from './named-files.ts'
import type { Contract } from './read-contract.ts'
import { pathInMod } from './resolve-import.ts'
import { streamsOf } from './scan/describe-hooks.ts'
import { constantString } from './scan/read-hosts.ts'
import { scanModule, type ModuleScan } from './scan/scan-module.ts'
import type { SourceFile } from './source-file.ts'
import { linksOf, type FileUse } from './source-links.ts'
import { unwrap } from './syntax.ts'

/** The files that a module names, each by its path in the mod. */
type NamedFiles = { clients: Map<string, ModuleGraph | undefined>; wasm: Map<string, string>; shaders: Set<string> }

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
  const named: NamedFiles = { clients: new Map(), wasm: new Map(), shaders: new Set() }
  for (const [use, source] of fileUsesOf(graph)) {
    const { kind } = use
    if (kind === 'wasm' && !(isPath(use, source) && scan.calls.some(({ node }) => node === use.node))) continue
    const locate = () => namedFile(use, source, root)
    const file = kind === 'Shader' ? attempt(findings, 'error', path, locate) : locate()
    const inMod = file === undefined ? '?' : pathInMod(root, file)
    if (kind === 'Shader') named.shaders.add(inMod)
    if (file === undefined || (kind === 'Client' && named.clients.has(inMod))) continue

    files.add(file)
    const problem = missingFile(use, source, file)
    if (problem) findings.push({ severity: kind === 'Client' ? 'fatal' : 'error', path, problem })
    else if (kind === 'wasm') named.wasm.set(inMod, file)
    if (kind === 'Client') {
      named.clients.set(inMod, problem ? undefined : attempt(findings, 'fatal', path, () => readClient(file, setting)))
    }
  }
  return named
}

type Report = (severity: Severity, message: string, place: SourcePlace, fix: string) => void

function checkState({ state }: ModuleScan, { plugin, contract }: ModuleSetting, report: Report): void {
  const seen = new Set(contract.state)
  for (const ref of [...state.writes, ...state.reads]) {
    const name = `${ref.plugin}.${ref.key}`
    if (ref.plugin !== plugin && state.writes.includes(ref)) {
      report(
        'error',
        `${name} is written, but only "${ref.plugin}" may write it.`,
        ref.place,
        'Hook its state.set instead.',
      )
    } else if (ref.plugin === plugin && !seen.has(name)) {
      seen.add(name)
      const fix = `In the file that plugin.json names as "types", add it to interface PluginState { '${plugin}': { ${ref.key}: … } }.`
      report('error', `The state ${name} is not declared.`, ref.place, fix)
    }
  }
}

function checkHooks({ hooks }: ModuleScan, { contract }: ModuleSetting, report: Report, file: string): void {
  for (const hook of hooks) {
    const { pattern, place } = hook
    if (streamsOf(hook).includes('anthropic')) {
      report(
        'fatal',
        `The hook on "${pattern}" would hear Anthropic's own telemetry.`,
        place,
        'Give it the matcher { to: "collector" }.',
      )
    }
    if (isEventName(pattern) && CORE_NOUNS.has(nounOf(pattern)) && !EVENT_RULES.has(pattern)) {
      report(
        'warning',
        `"${pattern}" is no known event.`,
        place,
        didYouMean(pattern, [...EVENT_RULES.keys()]) ?? 'Check its name.',
      )
    }
  }
  if (contract.nouns.length > 0 && !hooks.some(({ pattern }) => pattern === 'engine.create')) {
    report(
      'warning',
      `The types contract declares $.${contract.nouns.join(', $.')}, which nothing adds.`,
      { file },
      'Hook engine.create.',
    )
  }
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
  const report: Report = (severity, message, place, fix) =>
    void findings.push({ severity, path, problem: new Problem(message, { place, fix }) })
  if (scan.nouns instanceof Problem) findings.push({ severity: 'error', path, problem: scan.nouns })
  checkState(scan, setting, report)
  checkHooks(scan, setting, report, file)
  for (const linked of [graph, ...clients.values()]) {
    const problem = linked && findMissingImport(linked)
    if (problem) findings.push({ severity: 'unloadable', path, problem })
  }
  const compilesBytes = fileUsesOf(graph).some(([use, source]) => use.kind === 'wasm' && !isPath(use, source))
  return { ...read, compilesBytes }
}
