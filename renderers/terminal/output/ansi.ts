import { printable } from '../../../engine/protocol/printable.ts'
import type { Line, Run } from '../line.ts'
import { channelsOf } from '../vector/palette.ts'

const ATTRIBUTES = [
  ['bold', 1],
  ['dim', 2],
  ['italic', 3],
  ['underline', 4],
  ['inverse', 7],
  ['strikethrough', 9],
] as const
const FOREGROUND = 30
const BACKGROUND = 40

function colorCodes(color: string | undefined, base: number): number[] {
  if (color === undefined) return []
  if (color.startsWith('#')) return [base + 8, 2, ...channelsOf(color)]
  const index = Number(color.slice('ansi:'.length))
  if (index < 8) return [base + index]
  return index < 16 ? [base + 60 + index - 8] : [base + 8, 5, index]
}

function runToAnsi(run: Run): string {
  const codes = [
    ...ATTRIBUTES.filter(([name]) => run[name]).map(([, code]) => code),
    ...colorCodes(run.fg, FOREGROUND),
    ...colorCodes(run.bg, BACKGROUND),
  ]
  return codes.length === 0 ? printable(run.text) : `\x1b[${codes.join(';')}m${printable(run.text)}\x1b[0m`
}

/** Text with colour and style sequences and no others. Each row ends in a newline, with every style off. */
export const linesToAnsi = (lines: readonly Line[]): string =>
  lines.map(line => `${line.map(runToAnsi).join('').trimEnd()}\n`).join('')
