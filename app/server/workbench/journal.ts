import type { LogEntry } from '../../../engine/protocol/log.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import type { LogLine } from '../messages.ts'

/** In one batch. A flood keeps its newest lines, and every fault. */
const MOST_LINES = 2000
const LONGEST_TEXT = 400
const MOST_VALUES = 80

/** A copy that is small enough to send with every event: a tree or a file's text can be megabytes. */
export function abridge(whole: unknown, mostValues = MOST_VALUES): unknown {
  let left = mostValues
  function copy(value: unknown): unknown {
    if (typeof value === 'string') return value.length > LONGEST_TEXT ? `${value.slice(0, LONGEST_TEXT)}…` : value
    if (typeof value === 'bigint' || value instanceof RegExp) return String(value)
    if (typeof value !== 'object' || value === null) return value
    if (left <= 0 || ArrayBuffer.isView(value)) return '…'
    const entries = Object.entries(value)
    const taken = entries.slice(0, left)
    left -= taken.length
    const copied = taken.map(([key, each]) => [key, copy(each)] as const)
    const rest = entries.length > taken.length ? [['…', `${entries.length - taken.length} more`] as const] : []
    return Array.isArray(value)
      ? [...copied, ...rest].map(([, each]) => each)
      : Object.fromEntries([...copied, ...rest])
  }
  return copy(whole)
}

function abridgeLine(line: LogLine): LogLine {
  if (line.type === 'event') return { ...line, input: abridge(line.input), result: abridge(line.result) }
  return line.type === 'debug' ? { ...line, text: line.text.slice(0, 10 * LONGEST_TEXT) } : line
}

export type Journal = { add(surface: Surface, entry: LogEntry): void; take(): LogLine[] }

/** Keeps the log until the page is ready for it. */
export function openJournal(): Journal {
  const lines: LogLine[] = []
  let nextId = 0

  return {
    add(surface, entry) {
      lines.push({ ...entry, surface, id: nextId++ })
      if (lines.length > MOST_LINES) {
        const faults = lines.splice(0, MOST_LINES / 2).filter(({ type }) => type === 'fault')
        lines.unshift(...faults.slice(0, MOST_LINES / 20))
      }
    },
    take: () => lines.splice(0).map(abridgeLine),
  }
}
