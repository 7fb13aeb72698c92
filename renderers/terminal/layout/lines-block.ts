import type { Line } from '../line.ts'
import { toGlyphs } from '../text/glyphs.ts'
import { lineWidth } from '../text/lines.ts'
import { Block, fixedPen, type GlyphRow, leaf, type Rows } from './block.ts'
import { flexStyle, type Pair, X } from './flex-style.ts'

type Fitted = { size: Pair; rows: Rows }

/** Stands in for no bound: no Box is wider. */
const WIDEST = 10_000

function fitter(linesAt: (columns: number) => Line[]): (room: number) => Fitted {
  const fitted = new Map<number, Fitted>()
  return room => {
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
}

/** An element that fits its own lines to the room it is offered, as Markdown does. */
export function linesBlock(linesAt: (columns: number) => Line[]): Block {
  const fit = fitter(linesAt)
  return leaf({ kind: 'text', rows: columns => fit(columns).rows, measure: columns => fit(columns).size })
}

/** What is left of rows that each shrink, as the children of a column do. */
const squeezed = (rows: Rows, height: number): Rows =>
  height >= rows.count || rows.count === 1
    ? rows
    : { count: height, at: row => rows.at(Math.ceil(((row + 0.5) * rows.count) / height) - 1) }

/**
 * Code is drawn for the site's width, laid out, and drawn again for the width that it got, until that holds. Beside
 * something that also shrinks, it gets less each time and can end a few columns wide.
 */
export function refittingBlock(
  linesAt: (columns: number) => Line[],
  siteColumns: number,
  isSqueezable: boolean,
): Block {
  const fit = fitter(linesAt)
  let drawnFor = siteColumns
  const refit = (columns: number): boolean => {
    if (columns < 1 || columns === drawnFor) return false
    drawnFor = columns
    return true
  }
  const rows = (_: number, height: number): Rows =>
    isSqueezable ? squeezed(fit(drawnFor).rows, height) : fit(drawnFor).rows
  const lines = leaf({ kind: 'text', rows, measure: () => fit(drawnFor).size })
  return new Block(flexStyle({ flexDirection: 'column', flexGrow: 1 }), { kind: 'group', refit }, [lines])
}

/** Tells each Code the width it got. True if one changed, in which case the sizes measured around it are forgotten. */
export function refitAll(holder: Block): boolean {
  let hasChanged = holder.content.kind === 'group' && holder.content.refit?.(holder.size[X]) === true
  for (const child of holder.children) hasChanged = refitAll(child) || hasChanged
  if (hasChanged) holder.measured = undefined
  return hasChanged
}
