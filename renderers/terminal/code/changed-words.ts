import { diffArrays } from 'diff/lib/diff/array.js'
import type { Hunk } from '../../../engine/protocol/parse-diff.ts'

/** Code units `start` up to `end` of a line. */
export type Range = { start: number; end: number }

const WORDS = /[\p{L}\p{N}_]+|\s+|[^]/gu
/** Two lines that differ by more than this share of their characters are not compared word by word. */
const MAX_CHANGED_SHARE = 0.4
/** Keeps two very long lines from taking quadratic time. */
const MAX_EDITS = 500

function compare(before: string, after: string): [Range[], Range[]] {
  const removed: Range[] = []
  const added: Range[] = []
  const changes = diffArrays(before.match(WORDS) ?? [], after.match(WORDS) ?? [], { maxEditLength: MAX_EDITS })
  let [beforeAt, afterAt, changed] = [0, 0, 0]
  for (const change of changes ?? []) {
    const { length } = change.value.join('')
    if (change.removed) removed.push({ start: beforeAt, end: beforeAt + length })
    if (change.added) added.push({ start: afterAt, end: afterAt + length })
    if (change.removed || change.added) changed += length
    if (!change.added) beforeAt += length
    if (!change.removed) afterAt += length
  }
  return changed / (before.length + after.length) > MAX_CHANGED_SHARE ? [[], []] : [removed, added]
}

/** The changed words of each line. A run of removed lines is paired, line by line, with the added ones after it. */
export function changedWords(hunk: Hunk): Range[][] {
  const ranges = hunk.map((): Range[] => [])
  const markers = hunk.map(line => line.marker).join('')
  for (const { index, 1: removed = '', 2: added = '' } of markers.matchAll(/(-+)(\+*)/g)) {
    for (let pair = 0; pair < Math.min(removed.length, added.length); pair++) {
      const [before, after] = [index + pair, index + removed.length + pair]
      ;[ranges[before], ranges[after]] = compare(hunk[before]?.text ?? '', hunk[after]?.text ?? '')
    }
  }
  return ranges
}
