import { appendFileSync } from 'node:fs'
import { relative } from 'node:path'
import { safeText } from '../../output/describe-problem.ts'
import { isFailure, type SnapshotResult, summarise } from '../snapshot-result.ts'
import { escapeMarkup } from './escape-markup.ts'

const MOST_ROWS = 100

const encode = (text: string, special: RegExp): string => safeText(text).replace(special, encodeURIComponent)
const data = (text: string): string => encode(text, /[%\n]/g)
const property = (text: string): string => encode(text, /[%\n:,]/g)

function annotation({ id, status, reason, place, baseline }: SnapshotResult): string {
  const file = place?.file ?? (baseline && `${baseline}.txt`)
  const path = file && relative(process.env['GITHUB_WORKSPACE'] ?? process.cwd(), file).replaceAll('\\', '/')
  const properties = [
    path && `file=${property(path)}`,
    place?.line && `line=${Number(place.line)}`,
    `title=${property(id)}`,
  ]
  return `::${status === 'obsolete' ? 'warning' : 'error'} ${properties.filter(Boolean).join(',')}::${data(reason ?? status)}`
}

/** An HTML table on one line, since Markdown is not read inside it: a mod's text cannot become a link or a picture. */
function jobSummary(results: SnapshotResult[]): string {
  const failures = results.filter(isFailure)
  const cell = (text: string): string => `<td>${escapeMarkup(text).replaceAll('\n', ' ')}</td>`
  const rows = failures
    .slice(0, MOST_ROWS)
    .map(({ id, status, reason }) => `<tr>${[id, status, reason ?? ''].map(cell).join('')}</tr>`)
  return [
    `### modstage: ${summarise(results)}`,
    rows.length > 0 && `<table><tr><th>Snapshot</th><th>Status</th><th>Why</th></tr>${rows.join('')}</table>`,
    failures.length > MOST_ROWS && `The HTML report has the other ${failures.length - MOST_ROWS}.`,
  ]
    .filter(Boolean)
    .join('\n\n')
    .concat('\n\n')
}

/** Annotations and a job summary, when this runs in GitHub Actions. */
export function reportToGitHub(results: SnapshotResult[], stream: NodeJS.WriteStream): void {
  const { GITHUB_ACTIONS, GITHUB_STEP_SUMMARY } = process.env
  if (GITHUB_ACTIONS !== 'true') return
  for (const result of results)
    if (isFailure(result) || result.status === 'obsolete') stream.write(`${annotation(result)}\n`)
  if (GITHUB_STEP_SUMMARY) appendFileSync(GITHUB_STEP_SUMMARY, jobSummary(results))
}
