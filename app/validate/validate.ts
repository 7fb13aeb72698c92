import { stopsLoad } from '../../engine/loader/findings.ts'
import { inspectMod } from '../../engine/loader/inspect-mod.ts'
import { buildReport, type Report } from './build-report.ts'
import { checkShaders } from './check-shaders.ts'
import { lockFileWarnings } from './lock-files.ts'

/** Whether a mod `loads` is apart from the report's verdict: Claude Code's validator and loader do not always agree. */
export type Validated = { name: string; root: string; report: Report; loads: boolean }

export async function validate(root: string, isStrict: boolean): Promise<Validated> {
  const inspection = inspectMod(root)
  const { name, findings, hooksFiles } = inspection
  return {
    name,
    root,
    report: buildReport(
      { ...inspection, findings: [...findings, ...lockFileWarnings(root)] },
      isStrict,
      await checkShaders(inspection),
    ),
    loads: ![...findings, ...hooksFiles.flatMap(file => file.findings)].some(stopsLoad),
  }
}
