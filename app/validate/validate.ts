import { inspectMod } from '../../engine/loader/inspect-mod.ts'
import { buildReport, type Report } from './build-report.ts'

export type Validated = { name: string; report: Report }

export function validate(root: string, isStrict: boolean): Validated {
  const inspection = inspectMod(root)
  return { name: inspection.name, report: buildReport(inspection, isStrict) }
}
