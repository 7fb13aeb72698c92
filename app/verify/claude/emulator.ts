import type { IBufferCell, IUnicodeVersionProvider, Terminal } from '@xterm/headless'
import type { Rect } from '../../../engine/protocol/geometry.ts'
import type { Line, RunStyle } from '../../../renderers/terminal/line.ts'
import { clusterWidth, graphemes } from '../../../renderers/terminal/text/cell-width.ts'
import { type Glyph, glyphsLine } from '../../../renderers/terminal/text/glyphs.ts'
import { visibleLines } from '../../../renderers/terminal/text/visible-lines.ts'

const HYPERLINK = 8

/** One grapheme cluster to a cell, as current terminals have it. xterm's own tables split emoji sequences. */
function clusterWidths(): IUnicodeVersionProvider {
  let open = ''
  return {
    version: 'clusters',
    wcwidth: point => clusterWidth(String.fromCodePoint(point)) as 0 | 1 | 2,
    charProperties(point, before) {
      const next = String.fromCodePoint(point)
      const extendsCell = before !== 0 && (clusterWidth(next) === 0 || graphemes(open + next).length === 1)
      open = extendsCell ? open + next : next
      // xterm reads bit 0 as "join the cell before", bits 1 and 2 as the width, and keeps the rest as our state.
      return 0b1000 | (Math.max(clusterWidth(open), 1) << 1) | Number(extendsCell)
    },
  }
}

export function prepareEmulator(terminal: Terminal): void {
  const widths = clusterWidths()
  terminal.unicode.register(widths)
  terminal.unicode.activeVersion = widths.version
  // xterm underlines a link by itself, which would look like Claude Code's doing.
  terminal.parser.registerOscHandler(HYPERLINK, () => true)
}

function colorOf(value: number, isRgb: boolean, isDefault: boolean): string | undefined {
  if (isDefault) return undefined
  return isRgb ? `#${value.toString(16).padStart(6, '0')}` : `ansi:${value}`
}

function styleOf(cell: IBufferCell): RunStyle {
  const on = (bits: number): true | undefined => (bits === 0 ? undefined : true)
  return {
    fg: colorOf(cell.getFgColor(), cell.isFgRGB(), cell.isFgDefault()),
    bg: colorOf(cell.getBgColor(), cell.isBgRGB(), cell.isBgDefault()),
    bold: on(cell.isBold()),
    dim: on(cell.isDim()),
    italic: on(cell.isItalic()),
    underline: on(cell.isUnderline()),
    strikethrough: on(cell.isStrikethrough()),
    inverse: on(cell.isInverse()),
  }
}

/** The cells of part of one row. The second cell of a wide character is left out. */
function readRow({ buffer: { active } }: Terminal, row: number, left: number, columns: number): Glyph[] {
  const line = active.getLine(active.baseY + row)
  return Array.from({ length: columns }, (_, index) => line?.getCell(left + index)).flatMap(cell =>
    cell && (cell.getWidth() > 0 || cell.getChars() !== '')
      ? { text: cell.getChars() || ' ', width: cell.getWidth(), style: styleOf(cell) }
      : [],
  )
}

/** A rectangle of the screen in the form of `--format cells`. `fill` is the site's own background, which counts as none. */
export function readLines(terminal: Terminal, { left, top, columns, rows }: Rect, fill?: string): Line[] {
  const unfilled = ({ text, style }: Glyph): Pick<Glyph, 'text' | 'style'> => ({
    text,
    style: style.bg === fill ? { ...style, bg: undefined } : style,
  })
  return visibleLines(
    Array.from({ length: rows }, (_, row) => glyphsLine(readRow(terminal, top + row, left, columns).map(unfilled))),
  )
}

/** The background of a docked or full pane, from the bare corner beside its close mark. */
export const paneFill = (terminal: Terminal): string | undefined =>
  readRow(terminal, 0, terminal.cols - 1, 1)[0]?.style.bg

export const readText = (terminal: Terminal, row: number, left = 0): string =>
  terminal.buffer.active
    .getLine(terminal.buffer.active.baseY + row)
    ?.translateToString(true, left)
    .trimEnd() ?? ''

export const screenText = (terminal: Terminal): string[] =>
  Array.from({ length: terminal.rows }, (_, row) => readText(terminal, row))
