import type { LogLine } from './messages.ts'

const MOST_OF_A_KIND = 200

const kindOf = (line: LogLine): string =>
  `${line.surface} ${line.type === 'event' ? line.event : line.type === 'debug' ? line.category + line.level : line.type}`

/** The newest lines of each kind, so that what a timer repeats never pushes out what the person did. */
export function newestOfEachKind(lines: LogLine[]): LogLine[] {
  const counts = new Map<string, number>()
  const isKept = (line: LogLine): boolean => {
    const kind = kindOf(line)
    const count = (counts.get(kind) ?? 0) + 1
    counts.set(kind, count)
    return count <= MOST_OF_A_KIND
  }
  return lines.toReversed().filter(isKept).toReversed()
}
