import type { Line, Run } from '../../../renderers/terminal/line.ts'
import { cellWidth } from '../../../renderers/terminal/text/cell-width.ts'

const ATTRIBUTES = ['bold', 'dim', 'italic', 'underline', 'strikethrough', 'inverse'] as const

const styleOf = (run: Run): string =>
  [run.fg, run.bg && `on ${run.bg}`, ...ATTRIBUTES.filter(attribute => run[attribute])].filter(Boolean).join(' ')

function rowStyles(line: Line): string {
  const spans: string[] = []
  let column = 0
  for (const run of line) {
    const last = column + cellWidth(run.text) - 1
    if (styleOf(run)) spans.push(`${last > column ? `${column}-${last}` : column} ${styleOf(run)}`)
    column = last + 1
  }
  return spans.join(', ')
}

/** The characters in a box, then each row's styles by column, so that a change of either is a short diff. */
export function boxedGrid(lines: Line[], columns: number): string[] {
  const rule = '─'.repeat(columns)
  const rows = lines.map(line => line.map(run => run.text).join(''))
  const styles = lines.map(rowStyles).flatMap((spans, row) => (spans ? [`  row ${row}: ${spans}`] : []))
  return [
    `┌${rule}┐`,
    ...rows.map(text => `│${text}${' '.repeat(Math.max(0, columns - cellWidth(text)))}│`),
    `└${rule}┘`,
    ...(styles.length > 0 ? ['styles', ...styles] : []),
  ]
}
