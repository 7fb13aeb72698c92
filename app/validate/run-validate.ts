import { findMods } from '../../engine/loader/find-mods.ts'
import { inspectMod } from '../../engine/loader/inspect-mod.ts'
import { printableJson } from '../../engine/protocol/printable.ts'
import { paint } from '../output/colors.ts'
import { buildReport } from './build-report.ts'
import { NOT_CHECKED, printReport } from './print-report.ts'

/** With `isJson`, one mod's report is one indented object, and several are a line each. */
export function runValidate(path: string, { isStrict, isJson }: { isStrict: boolean; isJson: boolean }): number {
  const roots = findMods(path)
  let exitCode = 0
  for (const root of roots) {
    const inspection = inspectMod(root)
    const report = buildReport(inspection, isStrict)
    if (!report.success) exitCode = 1
    const text = isJson
      ? printableJson(report, roots.length === 1 ? 2 : 0)
      : `${printReport(inspection.name, report)}\n`
    process.stdout.write(`${text}\n`)
  }
  if (!isJson) process.stdout.write(`${paint('dim', NOT_CHECKED)}\n`)
  return exitCode
}
