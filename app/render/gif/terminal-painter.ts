import { isDeepStrictEqual } from 'node:util'
import type { Frame } from '../../../engine/protocol/frame.ts'
import type { Rect } from '../../../engine/protocol/geometry.ts'
import type { Line } from '../../../renderers/terminal/line.ts'
import { type PngOptions, rasterise } from '../../../renderers/terminal/output/png.ts'
import { lineWidth } from '../../../renderers/terminal/text/lines.ts'
import { CELL_HEIGHT, CELL_WIDTH } from '../../../renderers/terminal/vector/cell.ts'
import { cropLine } from '../../../renderers/terminal/view/crop-line.ts'
import { PADDING } from '../../headless/forms/formats.ts'
import { windowSheet } from '../../headless/forms/sheet.ts'
import type { Sheet } from '../../wire/capture-contract.ts'
import { type Bitmap, bitmapOf } from './bitmap.ts'
import type { Painter } from './painter.ts'

/** A window wider than this is shrunk to fit a page anyway. At either scale a cell is whole pixels. */
const SHARP = { columns: 120, scale: 2, wideScale: 1.5 }
/** A glyph may reach into the next cell, and a wide one start in the cell before. */
const REACH = { columns: 2, rows: 1 }

/** The first and last columns in which two rows may differ. */
function changedSpan(one: Line = [], other: Line = []): [left: number, right: number] | undefined {
  if (isDeepStrictEqual(one, other)) return undefined
  const width = Math.max(lineWidth(one), lineWidth(other))
  const isSame = (left: number, right: number): boolean =>
    isDeepStrictEqual(cropLine(one, left, right), cropLine(other, left, right))
  let [left, right] = [0, width]
  for (let stride = 64; stride >= 2; stride /= 2) {
    while (left + stride < right && isSame(0, left + stride)) left += stride
    while (right - stride > left && isSame(right - stride, width)) right -= stride
  }
  return [left, right]
}

/** A rectangle for each run of rows that have changed. */
function changedRects(before: Sheet, now: Sheet): Rect[] {
  const rects: Rect[] = []
  for (let top = 0; top < Math.max(before.rows, now.rows); top++) {
    const span = changedSpan(before.lines[top], now.lines[top])
    if (!span) continue
    const above = rects.at(-1)
    const joined = above && top - above.top - above.rows <= 2 * REACH.rows ? rects.pop() : undefined
    const left = Math.min(span[0], joined?.left ?? Infinity)
    const right = Math.max(span[1], joined ? joined.left + joined.columns : 0)
    rects.push({ left, top: joined?.top ?? top, columns: right - left, rows: top + 1 - (joined?.top ?? top) })
  }
  return rects
}

/** The terminal's window, with no browser. Only the cells that have changed are drawn again. */
export function terminalPainter(): Painter {
  const size = { columns: 1, rows: 1 }
  let last: { sheet: Sheet; bitmap: Bitmap } | undefined
  const scaleOf = (): number => (size.columns > SHARP.columns ? SHARP.wideScale : SHARP.scale)

  function draw(lines: Line[], options: PngOptions): Bitmap {
    const { width, height, pixels } = rasterise(lines, { ...options, scale: scaleOf() })
    return bitmapOf(width, height, pixels)
  }

  /** Draws the rectangle among its neighbours, and copies it with as much of them as its glyphs can reach. */
  function redraw(bitmap: Bitmap, { lines, theme }: Sheet, rect: Rect): void {
    const scale = scaleOf()
    const [left, top] = [Math.max(0, rect.left - 2 * REACH.columns), Math.max(0, rect.top - 2 * REACH.rows)]
    const right = Math.min(size.columns, rect.left + rect.columns + 2 * REACH.columns)
    const bottom = Math.min(size.rows, rect.top + rect.rows + 2 * REACH.rows)
    const cropped = lines.slice(top, bottom).map(line => cropLine(line, left, right))
    const part = draw(cropped, { theme, columns: right - left, rows: bottom - top, padding: PADDING })
    const margin = (isAtEdge: boolean, cells: number, cell: number): number =>
      isAtEdge ? 0 : (PADDING + cells * cell) * scale
    const from = { x: margin(left === 0, REACH.columns, CELL_WIDTH), y: margin(top === 0, REACH.rows, CELL_HEIGHT) }
    const to = {
      x: part.width - margin(right === size.columns, REACH.columns, CELL_WIDTH),
      y: part.height - margin(bottom === size.rows, REACH.rows, CELL_HEIGHT),
    }
    for (let y = from.y; y < to.y; y++) {
      const row = part.pixels.subarray(y * part.width + from.x, y * part.width + to.x)
      bitmap.pixels.set(row, (top * CELL_HEIGHT * scale + y) * bitmap.width + left * CELL_WIDTH * scale + from.x)
    }
  }

  return {
    fit({ window }) {
      size.columns = Math.max(size.columns, window.columns)
      size.rows = Math.max(size.rows, window.rows)
    },
    paint([frame]) {
      const [sheet, scale] = [windowSheet(frame as Frame), scaleOf()]
      if (!last || sheet.pictures.length + last.sheet.pictures.length > 0) {
        last = { sheet, bitmap: draw(sheet.lines, { ...sheet, ...size, padding: PADDING }) }
      }
      for (const rect of changedRects(last.sheet, sheet)) redraw(last.bitmap, sheet, rect)
      last.sheet = sheet
      const [column, row] = [CELL_WIDTH * scale, CELL_HEIGHT * scale]
      const bodies = (sheet.bodies ?? []).map(({ id, body }) => {
        return { site: id, x: PADDING * scale + body.left * column, y: PADDING * scale + body.top * row, column, row }
      })
      return { bitmap: last.bitmap, tiles: [{ bodies }], scale }
    },
  }
}
