import { LIMITS } from '../protocol/limits.ts'

const HUNK_HEADER = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/
const FILE_START = /^(?:Index:\s|diff\s|={67})/
const FILE_NAME = /^(?:---|\+\+\+)\s/

/** The index of the line after the hunk at `start`, or `undefined` when its lines do not add up to its header. */
function hunkEnd(lines: string[], start: number): number | undefined {
  const [, oldStart, oldCount = '1', newStart, newCount = '1'] = HUNK_HEADER.exec(lines[start]!) ?? []
  if (!(Math.max(Number(oldStart), Number(newStart)) <= LIMITS.startLine)) return undefined
  let [removed, added, at] = [0, 0, start + 1]
  for (; at < lines.length; at++) {
    // An empty line is a line of context whose space was trimmed, unless it is what follows the last newline.
    const mark = lines[at] === '' && at < lines.length - 1 ? ' ' : lines[at]![0]
    if (mark === '\\') continue
    if (removed >= Number(oldCount) && added >= Number(newCount)) break
    if (mark !== ' ' && mark !== '-' && mark !== '+') return undefined
    if (mark !== '+') removed += 1
    if (mark !== '-') added += 1
  }
  // Claude Code lets a side that promises one line have none.
  const addsUp = (count: number, promised: string) => count === Number(promised) || (count === 0 && promised === '1')
  return addsUp(removed, oldCount) && addsUp(added, newCount) ? at : undefined
}

/** Whether a Code's source is drawn as a diff: it has a hunk, and nothing after a file's header is out of place. */
export function isUnifiedDiff(source: string): boolean {
  const lines = source.split(/\r?\n/)
  let hasHunk = false
  let isInPreamble = true
  for (let at: number | undefined = 0; at !== undefined;) {
    const line = lines[at]
    if (line === undefined) return hasHunk
    if (line.startsWith('@@')) {
      at = hunkEnd(lines, at)
      hasHunk = true
      isInPreamble = false
      continue
    }
    if (FILE_START.test(line)) isInPreamble = true
    else if (FILE_NAME.test(line)) isInPreamble = false
    else if (!isInPreamble && line !== '') return false
    at += 1
  }
  return false
}
