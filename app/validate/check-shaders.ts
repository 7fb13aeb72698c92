import type { Finding } from '../../engine/loader/findings.ts'
import type { Inspection } from '../../engine/loader/inspect-mod.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import type { Compiled } from '../../engine/shader/compile-shader.ts'
import { counted } from '../../engine/wording/counted.ts'

export type CheckedShader = { path: string; outcome: Compiled | Problem }
export type CheckedShaders = Map<string, CheckedShader>

/** Above this share of the limit, the guards that the estimate leaves out may take a shader over it. */
const NEAR_LIMIT = 0.5

/** Compiles each shader file that a mod names. A mod with none does not load the compiler. */
export async function checkShaders({ hooksFiles }: Inspection): Promise<CheckedShaders> {
  const checked: CheckedShaders = new Map()
  for (const [path, source] of hooksFiles.flatMap(({ inspected }) => [...(inspected?.shaders ?? [])])) {
    if (!source) continue
    const { compileShader } = await import('../../engine/shader/compile-shader.ts')
    checked.set(path, { path, outcome: compileShader(source) })
  }
  return checked
}

export const shaderFindings = ({ outcome }: CheckedShader): Omit<Finding, 'path'>[] =>
  outcome instanceof Problem ? [{ severity: 'error', problem: outcome }] : []

export function shaderNotes({ path, outcome }: CheckedShader): string[] {
  if (outcome instanceof Problem) return []
  const { program, cost } = outcome
  const passes = counted(program.passes.length, 'pass', 'passes')
  const gpus = cost.verdict === 'any' ? 'any GPU' : 'fast GPUs only'
  const near = `about ${Math.round(cost.load * 100)}% of the limit on cost: confirm it with \`claude plugin validate\``
  return [
    `shader ${path}: ${passes} at ${program.fps} fps, ${counted(program.values.length, 'value')}, estimated to suit ${gpus}`,
    ...(cost.load > NEAR_LIMIT ? [`shader ${path}: ${near}`] : []),
  ]
}

/** As in Claude Code's report. Its `cost` has figures that an estimate cannot give. */
export const describeShader = ({ path, outcome }: CheckedShader) => ({
  module: path,
  verdict: outcome instanceof Problem ? 'refused' : outcome.cost.verdict,
  refusal: outcome instanceof Problem ? { line: outcome.place?.line ?? null, message: outcome.message } : null,
  cost: null,
})
