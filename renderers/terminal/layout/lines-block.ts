import type { Line } from '../line.ts'
import { toGlyphs } from '../text/glyphs.ts'
import { lineWidth } from '../text/lines.ts'
import { type Block, fixedPen, type GlyphRow, leaf, type Rows } from './block.ts'
import type { Pair } from './flex-style.ts'

/** Stands in for no bound: no Box is wider. */
const WIDEST = 10_000

/** An element that fits its own lines to a width, as Code and Markdown do. */
export function linesBlock(linesAt: (columns: number) => Line[]): Block {
  const fitted = new Map<number, { size: Pair; rows: Rows }>()
  const fit = (room: number): { size: Pair; rows: Rows } => {
    const columns = Math.min(Math.max(room, 1), WIDEST)
    let found = fitted.get(columns)
    if (!found) {
      const lines = linesAt(columns)
      const at = (row: number): GlyphRow =>
        toGlyphs((lines[row] ?? []).map(({ text, ...style }) => ({ text, style: fixedPen(style) })))
      const widest = lines.reduce((width, line) => Math.max(width, lineWidth(line)), 0)
      fitted.set(columns, (found = { size: [widest, lines.length], rows: { count: lines.length, at } }))
    }
    return found
  }
  return leaf({ kind: 'text', rows: columns => fit(columns).rows }, columns => fit(columns).size)
}
