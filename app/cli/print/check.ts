import { printableJson } from '../../../engine/protocol/printable.ts'
import { counted } from '../../../engine/wording/counted.ts'
import { type Checked, type Part, PARTS } from '../../check/check.ts'
import type { Annotation } from '../../output/annotation.ts'
import { paint } from '../../output/colors.ts'
import { safeText } from '../../output/describe-problem.ts'
import { shellWord } from '../../output/shell-word.ts'
import { escapeMarkup } from '../../snapshots/report/escape-markup.ts'
import { summarise } from '../../snapshots/snapshot-result.ts'
import type { ReportedFinding } from '../../validate/build-report.ts'
import type { Validated } from '../../validate/validate.ts'
import { printAudited, summariseAudit } from './audit.ts'
import { reportToGitHub } from './github.ts'
import { printNote } from './notes.ts'
import { notesOf, printReports, printResult } from './snapshots.ts'
import { summariseTests, testJson, textReporter } from './tests.ts'
import { describeFindings } from './validation.ts'

type Row = { part: Part; status: 'pass' | 'fail' | 'skip'; summary: string }

const COLOURS = { pass: 'green', fail: 'red', skip: 'dim' } as const

const findingsOf = (validated: Validated[], ...lists: ('errors' | 'loadProblems' | 'warnings')[]): ReportedFinding[] =>
  validated
    .flatMap(({ report }) => [report.manifest, ...report.contents])
    .flatMap(file => lists.flatMap(list => file[list]))

const unpassedTests = ({ tested }: Checked) => tested?.records.filter(({ record }) => record.status !== 'pass') ?? []

function rowsOf(
  { validated, tested, audited, snapped, unbaselined, unloadable, failed }: Checked,
  path: string,
): Row[] {
  const errors = counted(findingsOf(validated, 'errors', 'loadProblems').length, 'error')
  const warnings = counted(findingsOf(validated, 'warnings').length, 'warning')
  const unrun = unloadable.length > 0 ? `; will not load, so not run: ${unloadable.join(', ')}` : ''
  const summaries: Record<Part, string | undefined> = {
    validate: `${counted(validated.length, 'mod')}: ${errors}, ${warnings}${unrun}`,
    test: tested && summariseTests(tested.tally),
    audit: audited && summariseAudit(audited),
    snap:
      snapped &&
      summarise(snapped.results) + (unbaselined.length > 0 ? `; no baselines: ${unbaselined.join(', ')}` : ''),
  }
  const lacks: Partial<Record<Part, string>> =
    unloadable.length === validated.length
      ? {}
      : { test: 'No tests', snap: `No baselines. \`modstage snap ${shellWord(path)} --update\` writes them` }
  return PARTS.map(part => ({
    part,
    status: failed.includes(part) ? 'fail' : summaries[part] === undefined ? 'skip' : 'pass',
    summary: summaries[part] ?? lacks[part] ?? 'Not run',
  }))
}

/** Snapshots have their own. */
function annotationsOf(checked: Checked): Annotation[] {
  const { validated, audited } = checked
  const fromValidation = (level: Annotation['level']) => (finding: ReportedFinding) => ({
    level,
    title: 'modstage validate',
    message: finding.reason,
    place: finding.place,
  })
  return [
    ...findingsOf(validated, 'errors', 'loadProblems').map(fromValidation('error')),
    ...findingsOf(validated, 'warnings').map(fromValidation('warning')),
    ...unpassedTests(checked).map(({ record: { name, status, reason, places } }): Annotation => ({
      level: status === 'skip' ? 'warning' : 'error',
      title: name,
      message: reason ?? status,
      place: places?.[0],
    })),
    ...(audited?.problems ?? []).map(({ message, place }): Annotation => ({
      level: 'error',
      title: 'modstage audit',
      message,
      place,
    })),
    ...(audited?.findings ?? []).map(({ severity, rule, message, place }) => ({
      level: severity,
      title: rule,
      message,
      place,
    })),
  ]
}

function jobSummary(rows: Row[], verdict: string): string {
  const cells = rows.map(
    row =>
      `<tr>${Object.values(row)
        .map(text => `<td>${escapeMarkup(text).replaceAll('\n', ' ')}</td>`)
        .join('')}</tr>`,
  )
  return `## modstage: ${verdict}\n\n<table>${cells.join('')}</table>\n\n`
}

function asJson({ validated, tested, audited, snapped, failed }: Checked, rows: Row[]): object {
  const problems = audited?.problems.map(({ message, place, fix }) => ({ severity: 'error', message, place, fix }))
  const results: Record<Part, object[] | undefined> = {
    validate: validated.map(({ report }) => report),
    test: tested?.records.map(({ record, base }) => testJson(record, base)),
    audit: [...(problems ?? []), ...(audited?.findings ?? [])],
    snap: snapped?.results,
  }
  const parts = rows.map(({ part, ...row }) => [part, { ...row, results: results[part] ?? [] }])
  return { format: 1, success: failed.length === 0, ...Object.fromEntries(parts) }
}

/** Only what did not pass. */
function printDetails(checked: Checked): void {
  const { validated, audited, snapped } = checked
  for (const line of validated.flatMap(describeFindings)) console.log(line)
  const reporter = textReporter()
  for (const { record, base } of unpassedTests(checked)) reporter.record(record, base)
  if (audited) for (const result of [...audited.problems, audited.findings]) printAudited(result, false)
  if (snapped) for (const result of snapped.results) printResult(snapped, result, { isJson: false })
}

/** `path` is the folder as the user named it. */
export function printChecked(checked: Checked, path: string, isJson: boolean): void {
  const { audited, snapped, failed } = checked
  const rows = rowsOf(checked, path)
  const verdict = failed.length > 0 ? 'check failed' : 'check passed'
  if (!isJson) printDetails(checked)
  new Set([...(audited?.notes ?? []), ...notesOf(snapped ? [snapped] : [])]).forEach(printNote)
  reportToGitHub(annotationsOf(checked), jobSummary(rows, verdict), isJson ? process.stderr : process.stdout)
  if (snapped) printReports(snapped.folder, [snapped], { isJson, path })
  if (isJson) return console.log(printableJson(asJson(checked, rows)))

  for (const { part, status, summary } of rows)
    console.log(`${paint(COLOURS[status], status.toUpperCase())} ${part.padEnd(8)}  ${safeText(summary)}`)
  const again = failed.map(part => `\`modstage ${part} ${safeText(shellWord(path))}\``).join(', ')
  console.log(paint([again ? 'red' : 'green', 'bold'], verdict) + (again && `. To run only what failed: ${again}`))
}
