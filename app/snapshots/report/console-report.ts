import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { printableJson } from '../../../engine/protocol/printable.ts'
import { paint } from '../../output/colors.ts'
import { describeProblem, safeText, shortPath } from '../../output/describe-problem.ts'
import type { Run } from '../run-folder.ts'
import { isFailure, type SnapshotResult, summarise } from '../snapshot-result.ts'
import { diffOf } from './change-view.ts'
import { reportToGitHub } from './github-report.ts'
import { writeHtmlReport } from './html-report.ts'
import { junitReport } from './junit-report.ts'

const MOST_DIFF_LINES = 40
const LONGEST_DIFF_LINE = 320
const LINE_COLOURS = { same: 'dim', gap: 'dim', removed: 'red', added: 'green' } as const
const STATUS_COLOURS = { fail: 'red', error: 'red', missing: 'yellow', obsolete: 'yellow', written: 'green' } as const

export type ReportOptions = { isJson: boolean; junitFile: string | undefined }

function changeLines(run: Pick<Run, 'folder'>, result: SnapshotResult): string[] {
  const diff = diffOf(run, result)
  const lines = diff
    .slice(0, MOST_DIFF_LINES)
    .map(({ kind, text }) => paint(LINE_COLOURS[kind], safeText(text.slice(0, LONGEST_DIFF_LINE))))
  if (diff.length > MOST_DIFF_LINES)
    lines.push(paint('dim', `⋯ ${diff.length - MOST_DIFF_LINES} more lines in the report`))
  const picture = result.evidence?.differencePng
  return picture ? [...lines, paint('dim', `diff image: ${safeText(shortPath(join(run.folder, picture)))}`)] : lines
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

function advice(results: SnapshotResult[]): string[] {
  const skipped = results.filter(({ status, pixels }) => pixels === 'skipped' && status === 'pass').length
  return [
    skipped > 0 &&
      `Pixels were skipped for ${skipped} whose PNG is from another platform or browser; their text was compared. \`--pixels require\` fails them.`,
    results.some(({ status }) => status === 'fail' || status === 'missing') &&
      'If this is what you meant, run `modstage snap --update`.',
  ].filter(line => line !== false)
}

/** Writes the reports, prints the summary and gives the exit code. The HTML report goes in `folder`. */
export function finishReport(folder: string, runs: Run[], { isJson, junitFile }: ReportOptions): number {
  const results = runs.flatMap(run => run.results)
  const hasFailed = results.some(isFailure)
  const stream = isJson ? process.stderr : process.stdout
  const html = join(folder, 'report.html')
  if (hasFailed) writeHtmlReport(html, runs)
  if (junitFile !== undefined) {
    mkdirSync(dirname(junitFile), { recursive: true })
    writeFileSync(junitFile, junitReport(runs))
  }
  reportToGitHub(results, stream)
  const summary = paint([hasFailed ? 'red' : 'green', 'bold'], summarise(results), stream)
  stream.write(
    `${[...advice(results), ...(hasFailed ? [`Report: ${safeText(shortPath(html))}`] : []), summary].join('\n')}\n`,
  )
  return hasFailed ? 1 : 0
}
