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

function tail<Style>(glyphs: readonly Glyph<Style>[], columns: number): Glyph<Style>[] {
  let start = glyphs.length
  for (let left = columns, glyph; (glyph = glyphs[start - 1]) && glyph.width <= left; start--) left -= glyph.width
  return glyphs.slice(start)
}

/** Cuts glyphs that are too wide, and marks the cut with an ellipsis. A line end counts as a glyph of no width. */
export function truncateGlyphs<Style>(
  glyphs: readonly Glyph<Style>[],
  columns: number,
  cut: Cut,
  ellipsisStyle: Style,
): readonly Glyph<Style>[] {
  if (glyphsWidth(glyphs) <= columns) return glyphs
  if (columns < 1) return []
  const headColumns = { start: 0, middle: Math.floor(columns / 2), end: columns - 1 }[cut]
  const ellipsis = { text: ELLIPSIS, width: 1, style: ellipsisStyle }
  return [...head(glyphs, headColumns), ellipsis, ...(cut === 'end' ? [] : tail(glyphs, columns - 1 - headColumns))]
}
