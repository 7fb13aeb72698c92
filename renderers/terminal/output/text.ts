import { printable } from '../../../engine/protocol/printable.ts'
import type { Line } from '../line.ts'

export const lineText = (line: Line): string => line.map(run => run.text).join('')

/** The characters alone, with no trailing blanks. Each row ends in a newline. */
export const linesToText = (lines: readonly Line[]): string =>
  lines.map(line => `${printable(lineText(line)).trimEnd()}\n`).join('')
