import type { Annotation } from '../../output/annotation.ts'
import { countSkippedPixels, isFailure, type SnapshotResult, summarise } from '../snapshot-result.ts'
import { escapeMarkup } from './escape-markup.ts'

const MOST_ROWS = 100

export const snapshotAnnotations = (results: SnapshotResult[]): Annotation[] =>
  results.filter(isFailure).map(({ id, status, reason, place, baseline }) => ({
    level: 'error',
    title: id,
    message: reason ?? status,
    place: place ?? (baseline === undefined ? undefined : { file: `${baseline}.txt` }),
  }))

/** An HTML table on one line, since Markdown is not read inside it: a mod's text cannot become a link or a picture. */
export function jobSummary(results: SnapshotResult[]): string {
  const failures = results.filter(isFailure)
  const skipped = countSkippedPixels(results)
  const cell = (text: string): string => `<td>${escapeMarkup(text).replaceAll('\n', ' ')}</td>`
  const rows = failures
    .slice(0, MOST_ROWS)
    .map(({ id, status, reason }) => `<tr>${[id, status, reason ?? ''].map(cell).join('')}</tr>`)
  return [
    `### modstage: ${summarise(results)}`,
    skipped > 0 &&
      `**Pixels were skipped for ${skipped} of them**, whose PNG is from another platform or browser. Only their text was compared.`,
    rows.length > 0 && `<table><tr><th>Snapshot</th><th>Status</th><th>Why</th></tr>${rows.join('')}</table>`,
    failures.length > MOST_ROWS && `The HTML report has the other ${failures.length - MOST_ROWS}.`,
  ]
    .filter(Boolean)
    .join('\n\n')
    .concat('\n\n')
}
