import { type Glyph, glyphsWidth } from './glyphs.ts'

export type Cut = 'start' | 'middle' | 'end'

export const ELLIPSIS = '…'

/** The longest start of the glyphs that fits. */
export function head<Style>(glyphs: readonly Glyph<Style>[], columns: number): Glyph<Style>[] {
  let count = 0
  for (let left = columns, glyph; (glyph = glyphs[count]) && left > 0 && glyph.width <= left; count++)
    left -= glyph.width
  return glyphs.slice(0, count)
}

/** The longest end of the glyphs that fits, less any line ends that close it. */
function tail<Style>(glyphs: readonly Glyph<Style>[], columns: number): Glyph<Style>[] {
  const end = glyphs.findLastIndex(glyph => glyph.width > 0) + 1
  let start = end
  for (let left = columns, glyph; (glyph = glyphs[start - 1]) && glyph.width <= left; start--) left -= glyph.width
  return glyphs.slice(start, end)
}

/** Each end takes the cell that a wide character keeps the other from using. */
function cutTo<Style>(glyphs: readonly Glyph<Style>[], columns: number, cut: Cut, style?: Style): Glyph<Style>[] {
  const room = columns - 1
  const firstHalf = cut === 'middle' ? glyphsWidth(head(glyphs, Math.floor(columns / 2))) : 0
  const after = cut === 'end' ? [] : tail(glyphs, room - firstHalf)
  const before = cut === 'start' ? [] : head(glyphs, room - glyphsWidth(after))
  const replaced = glyphs[cut === 'end' ? before.length : glyphs.length - after.length - 1]
  return replaced ? [...before, { text: ELLIPSIS, width: 1, style: style ?? replaced.style }, ...after] : after
}

/**
 * Cuts glyphs that are too wide, and marks the cut with an ellipsis, by default in the style of what it replaces.
 * A line end counts as a glyph of no width.
 */
export function truncateGlyphs<Style>(
  glyphs: readonly Glyph<Style>[],
  columns: number,
  cut: Cut,
  ellipsisStyle?: Style,
): readonly Glyph<Style>[] {
  if (glyphsWidth(glyphs) <= columns) return glyphs
  if (columns < 1) return []
  const kept = cutTo(glyphs, columns, cut, ellipsisStyle)
  // A text that comes out a cell short is cut again, to that width, which can move its middle.
  return cut !== 'middle' || glyphsWidth(kept) === columns ? kept : cutTo(glyphs, columns - 1, cut, ellipsisStyle)
}
