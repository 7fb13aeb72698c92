import { measureLimitUse } from '../../../engine/catalog/limit-use.ts'
import { abridge } from '../../../engine/protocol/abridge.ts'
import type { LogEntry, RefusedTree } from '../../../engine/protocol/log.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import type { Tree } from '../../../engine/protocol/tree.ts'
import { newestOfEachKind } from '../../wire/log-lines.ts'
import type { LogLine, RefusedUse } from '../../wire/messages.ts'

/** A flood is thinned out each time that it has grown by this many lines. */
const THINNED_AFTER = 4000
const LONGEST_LINE = 4000

function abridgeLine(line: LogLine): LogLine {
  if (line.type === 'debug') return { ...line, text: line.text.slice(0, LONGEST_LINE) }
  if (line.type !== 'event') return line
  return {
    ...line,
    input: abridge(line.input) as typeof line.input,
    result: line.event === 'ui.render' ? line.result : (abridge(line.result) as typeof line.result),
  }
}

function measureRefused({ component, tree }: RefusedTree): RefusedUse | undefined {
  try {
    return { type: 'refused-use', component, use: measureLimitUse(tree as Tree) }
  } catch {
    // It was refused for its shape, and has no size to speak of.
    return undefined
  }
}

export type LogBuffer = { add(surface: Surface, entry: LogEntry): void; take(): LogLine[] }

/** Keeps the log until the page is ready for it. */
export function openLogBuffer(): LogBuffer {
  let lines: LogLine[] = []
  let nextId = 0

  return {
    add(surface, entry) {
      const line = entry.type === 'refused-tree' ? measureRefused(entry) : entry
      if (line) lines.push({ ...line, surface, id: nextId++ })
      if (lines.length > THINNED_AFTER && nextId % THINNED_AFTER === 0) lines = newestOfEachKind(lines)
    },
    take: () => newestOfEachKind(lines.splice(0)).map(abridgeLine),
  }
}
