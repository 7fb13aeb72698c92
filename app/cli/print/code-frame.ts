import { readFileSync } from 'node:fs'
import type { SourcePlace } from '../../../engine/protocol/problem.ts'
import { paint } from '../../output/colors.ts'
import { safeText } from '../../output/describe-problem.ts'

const LINES_AROUND = 2
const MAX_WIDTH = 140

function linesOf(file: string): string[] {
  try {
    return readFileSync(file, 'utf8')
      .replace(/^\ufeff/, '')
      .split(/\r?\n/)
  } catch {
    return []
  }
}

/** The source around a place, with a caret under it. Empty when the file can no longer be read. */
export function codeFrame({ file, line, column }: SourcePlace): string[] {
  const lines = linesOf(file)
  if (line === undefined || line > lines.length) return []
  const [first, last] = [Math.max(1, line - LINES_AROUND), Math.min(lines.length, line + LINES_AROUND)]
  const start = (column ?? 0) > MAX_WIDTH - 20 ? column! - MAX_WIDTH / 2 : 0
  const gutter = (label: unknown): string => paint('dim', `${String(label).padStart(String(last).length)} |`)
  return lines.slice(first - 1, last).flatMap((text, index) => {
    const shown = safeText(text.slice(start, start + MAX_WIDTH).replaceAll('\t', ' '))
    if (first + index !== line) return [`  ${gutter(first + index)} ${paint('dim', shown)}`]
    const caret = column === undefined ? [] : [`  ${gutter('')} ${' '.repeat(column - 1 - start)}${paint('red', '^')}`]
    return [`${paint('red', '>')} ${gutter(line)} ${shown}`, ...caret]
  })
}
