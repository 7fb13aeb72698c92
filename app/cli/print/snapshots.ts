import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { printableJson } from '../../../engine/protocol/printable.ts'
import { paint } from '../../output/colors.ts'
import { describeProblem, safeText, shortPath } from '../../output/describe-problem.ts'
import { shellWord } from '../../output/shell-word.ts'
import type { Run } from '../../snapshots/snap-contract.ts'
import { countSkippedPixels, isFailure, type SnapshotResult, summarise } from '../../snapshots/snapshot-result.ts'
import { diffOf } from '../../snapshots/report/change-view.ts'
import { jobSummary, snapshotAnnotations } from '../../snapshots/report/github-report.ts'
import { writeHtmlReport } from '../../snapshots/report/html-report.ts'
import { junitReport } from '../../snapshots/report/junit-report.ts'
import { reportToGitHub } from './github.ts'
import { printNote } from './notes.ts'

const MOST_DIFF_LINES = 40
const LONGEST_DIFF_LINE = 320
const LINE_COLOURS = { same: 'dim', gap: 'dim', removed: 'red', added: 'green' } as const
const STATUS_COLOURS = { fail: 'red', error: 'red', missing: 'yellow', obsolete: 'yellow', written: 'green' } as const

/** `path` is the folder of mods as the user named it. */
export type ReportOptions = { isJson: boolean; junitFile?: string; path?: string }

function changeLines(run: Pick<Run, 'folder'>, result: SnapshotResult): string[] {
  const diff = diffOf(run, result)
  const lines = diff
    .slice(0, MOST_DIFF_LINES)
    .map(({ kind, text }) => paint(LINE_COLOURS[kind], safeText(text.slice(0, LONGEST_DIFF_LINE))))
  if (diff.length > MOST_DIFF_LINES)
    lines.push(paint('dim', `⋯ ${diff.length - MOST_DIFF_LINES} more lines in the report`))
  const { differencePng, actualPng, expectedPng } = result.evidence ?? {}
  const [label, picture] = expectedPng ? ['diff image', differencePng] : ['new picture', actualPng]
  return picture ? [...lines, paint('dim', `${label}: ${safeText(shortPath(join(run.folder, picture)))}`)] : lines
}

export function printResult(run: Pick<Run, 'folder'>, result: SnapshotResult, { isJson }: ReportOptions): void {
  if (isJson) return console.log(printableJson(result))
  if (result.status === 'pass') return
  const id = safeText(result.id).replaceAll('\n', ' ')
  console.log(`${paint([STATUS_COLOURS[result.status], 'bold'], result.status.toUpperCase().padEnd(8))} ${id}`)
  if (result.status === 'written') return
  const described = describeProblem({ ...result, message: result.reason ?? '' }, process.stdout).split('\n')
  const details = result.status === 'fail' ? [...described, ...changeLines(run, result), ''] : described
  console.log(details.map(line => (line ? `         ${line}` : '')).join('\n'))
}

function advice(results: SnapshotResult[], path = '.'): string[] {
  const update = `\`modstage snap ${path === '.' ? '' : `${safeText(shellWord(path))} `}--update\``
  const skipped = countSkippedPixels(results)
  const earlier = results.filter(({ format }) => format !== undefined).length
  return [
    skipped > 0 &&
      `Pixels were skipped for ${skipped} whose PNG is from another platform or browser; their text was compared. \`--pixels require\` fails them.`,
    earlier > 0 &&
      `${earlier} passed on a format 1 baseline, which does not hold what the mod says. ${update} adds that.`,
    results.some(({ status, evidence }) => evidence && status !== 'error') &&
      `If this is what you meant, run ${update}.`,
  ].filter(line => line !== false)
}

/** Writes the reports, and prints all that follows the results but the summary. The HTML report goes in `folder`. */
export function printReports(folder: string, runs: Run[], { isJson, junitFile, path }: ReportOptions): void {
  const results = runs.flatMap(run => run.results)
  const lines = advice(results, path)
  if (results.some(isFailure)) {
    const html = join(folder, 'report.html')
    writeHtmlReport(html, runs)
    lines.push(`Report: ${safeText(shortPath(html))}`)
  }
  if (junitFile !== undefined) {
    mkdirSync(dirname(junitFile), { recursive: true })
    writeFileSync(junitFile, junitReport(runs))
  }
  const stream = isJson ? process.stderr : process.stdout
  reportToGitHub(snapshotAnnotations(results), jobSummary(results), stream)
  for (const line of lines) stream.write(`${line}\n`)
}

export const notesOf = (runs: Run[]): string[] => [
  ...new Set(
    runs.flatMap(({ notes, results }) => [
      ...notes,
      ...results.flatMap(({ mod, unanswered = [] }) => unanswered.map(call => `${mod}: ${call}`)),
    ]),
  ),
]

/** Prints the notes, the reports and the summary, and gives the exit code. */
export function finishReport(folder: string, runs: Run[], options: ReportOptions): number {
  const results = runs.flatMap(run => run.results)
  const hasFailed = results.some(isFailure)
  const stream = options.isJson ? process.stderr : process.stdout
  notesOf(runs).forEach(printNote)
  printReports(folder, runs, options)
  stream.write(`${paint([hasFailed ? 'red' : 'green', 'bold'], summarise(results), stream)}\n`)
  return hasFailed ? 1 : 0
}
