import { createHash } from 'node:crypto'
import { attempt, type Finding } from '../../engine/loader/findings.ts'
import type { Inspection } from '../../engine/loader/inspect-mod.ts'
import type { InspectedModule } from '../../engine/loader/inspect-module.ts'
import { manifestOf } from '../../engine/loader/read-manifest.ts'
import { readWasm } from '../../engine/loader/read-text.ts'
import { pathInMod } from '../../engine/loader/resolve-import.ts'
import { streamsOf } from '../../engine/loader/scan/describe-hooks.ts'
import { sorted } from '../../engine/loader/scan/module-uses.ts'
import { linksOf } from '../../engine/loader/source-links.ts'
import { formatPlace, Problem, type SourcePlace } from '../../engine/protocol/problem.ts'
import {
  describeShader,
  shaderFindings,
  shaderNotes,
  type CheckedShader,
  type CheckedShaders,
} from './check-shaders.ts'
import { contractNotes, moduleNotes } from './module-notes.ts'

/** `message` says it all, as in Claude Code's report; `reason`, `place` and `fix` are its parts. */
export type ReportedFinding = {
  path: string
  message: string
  code: null
  reason: string
  place?: SourcePlace
  fix?: string
}

export type ReportedFile = {
  file: string
  type: 'plugin' | 'hooks'
  errors: ReportedFinding[]
  warnings: ReportedFinding[]
  /** What stops the mod from loading although `claude plugin validate` passes it. It changes no verdict. */
  loadProblems: ReportedFinding[]
  notes: string[]
  gatingHooks: { module: string; pattern: string; hook: string; hasCatch: boolean }[]
  wasm: { module: string; file: ReturnType<typeof describeWasm> | null }[]
  modules: ReturnType<typeof describeModule>[] | null
}

/** The shape of `claude plugin validate --json`, in which `null` is a part that was not read. */
export type Report = {
  success: boolean
  strict: boolean
  target: string
  manifest: ReportedFile
  contents: ReportedFile[]
  provides: null
  hosts: null
  runs: null
  advice: []
  directory: null
}

function describeWasm(path: string, file: string) {
  const bytes = new Uint8Array(readWasm(file))
  let module: WebAssembly.Module
  try {
    module = new WebAssembly.Module(bytes)
  } catch {
    throw new Problem('The file is no WebAssembly module.', { place: { file }, fix: 'Build it again.' })
  }
  const sha256 = createHash('sha256').update(bytes).digest('hex')
  return {
    path,
    size: bytes.length,
    sha256,
    imports: WebAssembly.Module.imports(module),
    exports: WebAssembly.Module.exports(module),
  }
}

function describeModule(module: string, { graph, scan, clients }: InspectedModule, shaders: CheckedShader[] | null) {
  return {
    module,
    uses: scan.uses,
    hooks: scan.hooks.map(({ pattern, matcher, defaultKeys, isGate, hasCatch }) => ({
      pattern,
      matcher,
      defaultKeys,
      isGate,
      hasCatch,
    })),
    nextTo: scan.nextTo,
    telemetry: sorted(scan.hooks.flatMap(streamsOf)),
    clients: sorted(clients.keys()),
    breaksPromptCache: [...graph.values()].some(({ source }) => linksOf(source).breaksPromptCache),
    nouns: scan.nouns instanceof Problem ? null : scan.nouns,
    shaders: shaders && shaders.map(describeShader),
  }
}

function reportFile(file: string, type: ReportedFile['type'], findings: Finding[], root: string): ReportedFile {
  const having = (...severities: Finding['severity'][]) =>
    findings
      .filter(({ severity }) => severities.includes(severity))
      .map(({ path, problem: { message: reason, place, fix } }): ReportedFinding => {
        const where = place && `${formatPlace({ ...place, file: pathInMod(root, place.file) })}:`
        return { path, message: [where, reason, fix].filter(Boolean).join(' '), code: null, reason, place, fix }
      })
  const [errors, warnings, loadProblems] = [having('fatal', 'error'), having('warning'), having('unloadable')]
  return { file, type, errors, warnings, loadProblems, notes: [], gatingHooks: [], wasm: [], modules: [] }
}

function reportHooksFile(
  { file, module, inspected, mayNameModule, ...rest }: Inspection['hooksFiles'][number],
  root: string,
  checked: CheckedShaders,
): ReportedFile {
  const findings = [...rest.findings]
  if (!module || !inspected) return { ...reportFile(file, 'hooks', findings, root), modules: mayNameModule ? null : [] }

  const compiled = [...inspected.wasm].flatMap(
    ([path, wasm]) => attempt(findings, 'error', `modules.${module.path}`, () => describeWasm(path, wasm)) ?? [],
  )
  const shaders = sorted(inspected.shaders.keys()).flatMap(path => checked.get(path) ?? [])
  findings.push(...shaders.flatMap(shaderFindings).map(finding => ({ ...finding, path: `modules.${module.path}` })))
  return {
    ...reportFile(file, 'hooks', findings, root),
    notes: [...moduleNotes(inspected).map(note => `${module.path} ${note}`), ...shaders.flatMap(shaderNotes)],
    gatingHooks: inspected.scan.hooks
      .filter(({ isGate }) => isGate)
      .map(({ pattern, label, hasCatch }) => ({ module: module.path, pattern, hook: label, hasCatch })),
    wasm: [...compiled, ...(inspected.compilesBytes ? [null] : [])].map(one => ({ module: module.path, file: one })),
    modules: [describeModule(module.path, inspected, shaders.length < inspected.shaders.size ? null : shaders)],
  }
}

export function buildReport(
  { root, findings, contract, hooksFiles }: Inspection,
  strict: boolean,
  shaders: CheckedShaders = new Map(),
): Report {
  const target = manifestOf(root)
  const manifest = reportFile(target, 'plugin', findings, root)
  if (contract) manifest.notes = contractNotes(contract)
  const contents = hooksFiles
    .filter(({ mayNameModule }) => mayNameModule)
    .map(file => reportHooksFile(file, root, shaders))
  const success = [manifest, ...contents].every(
    ({ errors, warnings }) => errors.length + (strict ? warnings.length : 0) === 0,
  )
  return {
    success,
    strict,
    target,
    manifest,
    contents,
    provides: null,
    hosts: null,
    runs: null,
    advice: [],
    directory: null,
  }
}
