import { cellPixels } from './cell-pixels.ts'

/** Less than this part of a row is a browser's rounding, not content. */
const ROUNDING = 0.06

export const contentOf = (body: Element): Element => body.querySelector(':scope > .site-content') ?? body

/** The rows that a site's tree takes, what hangs out under its root included. */
export function contentRows(body: Element): number {
  const content = contentOf(body)
  const { row } = cellPixels(body)
  const rows = content.getBoundingClientRect().height / row
  const overhang = content.scrollHeight - content.clientHeight
  // Tall glyphs hang a pixel or two under their line.
  const extra = overhang > 3 ? overhang / parseFloat(getComputedStyle(body).lineHeight) : 0
  return Math.max(0, Math.ceil(rows + extra - ROUNDING))
}
