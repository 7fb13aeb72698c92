import { abridge } from '../../../engine/protocol/abridge.ts'
import type { LogEntry } from '../../../engine/protocol/log.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import type { LogLine } from '../../wire/messages.ts'

/** In one batch. A flood keeps its newest lines, and every fault. */
const MOST_LINES = 2000
const LONGEST_LINE = 4000

function abridgeLine(line: LogLine): LogLine {
  if (line.type === 'debug') return { ...line, text: line.text.slice(0, LONGEST_LINE) }
  if (line.type !== 'event') return line
  return {
    ...line,
    input: abridge(line.input),
    result: line.event === 'ui.render' ? line.result : abridge(line.result),
  }
}

export type LogBuffer = { add(surface: Surface, entry: LogEntry): void; take(): LogLine[] }

/** Keeps the log until the page is ready for it. */
export function openLogBuffer(): LogBuffer {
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
