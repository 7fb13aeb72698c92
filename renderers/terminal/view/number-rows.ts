import type { Line } from '../line.ts'

const textOf = (line: Line): string => line.reduce((text, run) => text + run.text, '')

/** How many rows up most of the rows have moved. A text that is there twice says nothing. */
function shiftBetween(before: string[], after: string[]): number {
  const rows = new Map<string, number | undefined>()
  before.forEach((text, row) => rows.set(text, rows.has(text) ? undefined : row))
  const votes = new Map([[0, 0]])
  after.forEach((text, row) => {
    const was = rows.get(text)
    if (was !== undefined) votes.set(was - row, (votes.get(was - row) ?? 0) + 1)
  })
  return [...votes].reduce((best, vote) => (vote[1] > best[1] ? vote : best))[0]
}

/**
 * Gives the number of each drawing's first row, such that a row keeps its number as it scrolls, whether the window
 * moved or a hook drew it elsewhere. Rows that are keyed by it move in the page, and only the new ones are laid out.
 */
export function createRowNumbering(): (lines: readonly Line[]) => number {
  let texts: string[] = []
  let first = 0
  return lines => {
    const before = texts
    texts = lines.map(textOf)
    return (first += shiftBetween(before, texts))
  }
}
