import type { LogLine } from '../../wire/messages.ts'

export type LogRow = { line: LogLine; key: number | string; isRepeated?: boolean }

const MOST_ALIKE = 6

/** What a timer or a loop can repeat without end: a drawing, or a call of the mod's. */
const repeatableAs = (line: LogLine): string | undefined =>
  line.type === 'event' && (line.origin || line.event === 'ui.render') ? line.event : undefined

/** Between two events of the engine's, many lines of one kind are folded into the newest. Its row stays the same row. */
export function foldRepeats(lines: LogLine[]): LogRow[] {
  let stretch = -1
  const keys = lines.map(line => {
    const kind = repeatableAs(line)
    if (kind === undefined) stretch = line.id
    return `${stretch} ${kind}`
  })
  const alike = new Map<string | undefined, { count: number; newest: LogLine }>()
  for (const [index, newest] of lines.entries())
    alike.set(keys[index], { count: (alike.get(keys[index])?.count ?? 0) + 1, newest })
  return lines.flatMap((line, index): LogRow | [] => {
    const { count = 1, newest } = alike.get(keys[index]) ?? {}
    if (count <= MOST_ALIKE) return { line, key: line.id }
    return line === newest ? { line, key: keys[index] ?? '', isRepeated: true } : []
  })
}
