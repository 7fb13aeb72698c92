import type { Frame } from '../../../engine/protocol/frame.ts'
import type { Rect } from '../../../engine/protocol/geometry.ts'
import { printable } from '../../../engine/protocol/printable.ts'
import { intersect } from '../layout/rects.ts'
import type { Line, RunStyle } from '../line.ts'
import { Grid } from '../paint/grid.ts'
import { isNarrowText } from '../text/cell-width.ts'
import { lineGlyphs } from '../text/glyphs.ts'
import { lineWidth, truncateLine } from '../text/lines.ts'
import { themeColor } from '../theme.ts'

/** A mod's words as one harmless line of the screen. */
export const oneLine = (text: string): string => printable(text.replace(/[\r\n\t]+/g, ' '))

/** The terminal's screen while it is being drawn. */
export class Canvas {
  readonly grid: Grid
  readonly grey: RunStyle
  readonly accent: RunStyle
  readonly faint: RunStyle = { dim: true }

  constructor({ window, theme }: Frame) {
    this.grid = new Grid(window.columns, window.rows)
    this.grey = { fg: themeColor('inactive', theme) }
    this.accent = { fg: themeColor('suggestion', theme) }
  }

  write(line: Line, column: number, row: number, clip: Rect = this.grid.area): void {
    const area = intersect(clip, this.grid.area)
    let left = column
    if (line.every(({ text }) => isNarrowText(text))) {
      for (const run of line) {
        this.grid.putNarrow(run.text, run, left, row, area)
        left += run.text.length
      }
      return
    }
    for (const { text, width, style } of lineGlyphs(line)) {
      if (width > 0) this.grid.put(text, width, style, left, row, area)
      left += width
    }
  }

  /** Writes a line on one row of a rectangle, with an ellipsis if it is too long. */
  fit(line: Line, rect: Rect, row = 0, align: 'left' | 'right' = 'left'): void {
    if (rect.columns <= 0) return
    const cut = truncateLine(line, rect.columns)
    this.write(cut, rect.left + (align === 'right' ? rect.columns - lineWidth(cut) : 0), rect.top + row, rect)
  }

  rule(rect: Rect, row: number, style: RunStyle): void {
    this.write([{ text: '─'.repeat(Math.max(0, rect.columns)), ...style }], rect.left, rect.top + row)
  }

  /** A round border on the edge of a rectangle, which is cleared. */
  border(rect: Rect, style: RunStyle, clip?: Rect): void {
    const across = (left: string, middle: string, right: string): Line => [
      { text: left, ...style },
      { text: middle.repeat(Math.max(0, rect.columns - 2)), ...(middle !== ' ' && style) },
      { text: right, ...style },
    ]
    for (let row = 0; row < rect.rows; row++) {
      const line =
        row === 0 ? across('╭', '─', '╮') : row === rect.rows - 1 ? across('╰', '─', '╯') : across('│', ' ', '│')
      this.write(line, rect.left, rect.top + row, clip)
    }
  }
}
