import { inspectMod } from '../../engine/loader/inspect-mod.ts'
import { buildReport, type Report } from './build-report.ts'
import { checkShaders } from './check-shaders.ts'

export type Validated = { name: string; report: Report }

export async function validate(root: string, isStrict: boolean): Promise<Validated> {
  const inspection = inspectMod(root)
  return { name: inspection.name, report: buildReport(inspection, isStrict, await checkShaders(inspection)) }
}
