import { printableJson } from '../../../engine/protocol/printable.ts'
import { counted } from '../../../engine/wording/counted.ts'
import { paint } from '../../output/colors.ts'
import { describeProblem, safeText, shortPath } from '../../output/describe-problem.ts'
import type { ReportedFile, ReportedFinding } from '../../validate/build-report.ts'
import type { Validated } from '../../validate/validate.ts'

const KINDS = [
  { list: 'errors', label: 'error', style: 'red' },
  { list: 'loadProblems', label: 'will not load', style: 'red' },
  { list: 'warnings', label: 'warning', style: 'yellow' },
] as const

const NOT_CHECKED = "Types and the plugin directory's rules are left to `claude plugin validate`."

function fileLines(file: ReportedFile): string[] {
  const describe = ({ reason, place, fix }: ReportedFinding) =>
    describeProblem({ message: reason, place, fix }, process.stdout).replaceAll('\n', '\n  ')
  const lines = [
    ...file.notes.map(note => `  ${safeText(note)}`),
    ...KINDS.flatMap(({ list, label, style }) =>
      file[list].map(one => `  ${paint(style, `${label}:`)} ${describe(one)}`),
    ),
  ]
  return lines.length > 0 ? [paint('bold', safeText(shortPath(file.file))), ...lines, ''] : []
}

/** What is wrong, without the notes on what the mod hooks and calls. */
export const describeFindings = ({ report: { manifest, contents } }: Validated): string[] =>
  [manifest, ...contents].flatMap(file => fileLines({ ...file, notes: [] }))

function describeValidated({ name, report: { success, strict, manifest, contents } }: Validated): string {
  const files = [manifest, ...contents]
  const [errors = 0, loadProblems = 0, warnings = 0] = KINDS.map(({ list }) => files.flatMap(file => file[list]).length)
  const details = [
    ...(errors > 0 ? [counted(errors, 'error')] : []),
    ...(warnings > 0 ? [counted(warnings, 'warning') + (strict ? ', counted by --strict' : '')] : []),
    ...(loadProblems > 0 ? ['but it will not load'] : []),
  ]
  const verdict = success ? paint('green', 'passed') : paint('red', 'failed')
  return [...files.flatMap(fileLines), [`${safeText(name)}: validation ${verdict}`, ...details].join(', ')].join('\n')
}

/** With `isJson`, one mod's report is one indented object, and several are a line each. */
export function printValidation(validated: Validated[], isJson: boolean): void {
  for (const each of validated)
    console.log(isJson ? printableJson(each.report, validated.length === 1 ? 2 : 0) : `${describeValidated(each)}\n`)
  if (!isJson) console.log(paint('dim', NOT_CHECKED))
}
