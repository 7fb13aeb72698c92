import { LIMITS } from './limits.ts'

export type DiffLine = { marker: ' ' | '+' | '-'; text: string; oldNumber: number; newNumber: number }
export type Hunk = DiffLine[]

const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/
const FILE_START = /^(?:Index:\s|diff\s|={67})/
const FILE_NAME = /^(?:---|\+\+\+)\s/

/** Claude Code lets a side that promises one line have none. */
const addsUp = (count: number, promised: number): boolean => count === promised || (count === 0 && promised === 1)

/** The hunk whose header is at `start`, and the index of the row after it. Nothing when it belies its header. */
function readHunk(rows: string[], start: number): { hunk: Hunk; end: number } | undefined {
  const [, ...figures] = HUNK_HEADER.exec(rows[start]!) ?? []
  const [oldStart = NaN, oldCount = 1, newStart = NaN, newCount = 1] = figures.map(figure => Number(figure ?? 1))
  if (!(Math.max(oldStart, newStart) <= LIMITS.startLine)) return undefined
  const hunk: Hunk = []
  let [removed, added, end] = [0, 0, start + 1]
  for (; end < rows.length; end++) {
    const row = rows[end]!
    // An empty row is a line of context whose space was trimmed, unless it is what follows the last newline.
    const marker = row === '' && end < rows.length - 1 ? ' ' : row[0]
    if (marker === '\\') continue
    if (removed >= oldCount && added >= newCount) break
    if (marker !== ' ' && marker !== '-' && marker !== '+') return undefined
    hunk.push({ marker, text: row.slice(1), oldNumber: oldStart + removed, newNumber: newStart + added })
    if (marker !== '+') removed += 1
    if (marker !== '-') added += 1
  }
  return addsUp(removed, oldCount) && addsUp(added, newCount) ? { hunk, end } : undefined
}

/** The hunks of a unified diff. Nothing when it has none, or when a row after a file's header is out of place. */
export function parseDiff(source: string): Hunk[] | undefined {
  const rows = source.split(/\r?\n/)
  const hunks: Hunk[] = []
  let isInPreamble = true
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at]!
    if (row.startsWith('@@')) {
      const read = readHunk(rows, at)
      if (!read) return undefined
      hunks.push(read.hunk)
      at = read.end - 1
      isInPreamble = false
    } else if (FILE_START.test(row)) isInPreamble = true
    else if (FILE_NAME.test(row)) isInPreamble = false
    else if (!isInPreamble && row !== '') return undefined
  }
  return hunks.length > 0 ? hunks : undefined
}
