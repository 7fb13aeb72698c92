import type { Glyph } from './glyphs.ts'

/** Glyphs `start` up to `end`, which are `width` cells wide. */
export type RowRange = { start: number; end: number; width: number }

/**
 * Breaks glyphs into rows at line ends and spaces, and inside a word that is wider than a row. Spaces are kept,
 * except that a row which continues a line loses one leading space. With no room at all, nothing is wrapped.
 */
export function wrapRanges(glyphs: readonly Glyph<unknown>[], room: number): RowRange[] {
  const columns = room < 1 ? Infinity : room
  let row: RowRange = { start: 0, end: 0, width: 0 }
  const rows = [row]
  const continued: RowRange[] = []
  const startRow = (start: number): void => void rows.push((row = { start, end: start, width: 0 }))
  const breakRow = (): void => {
    startRow(row.end)
    continued.push(row)
  }
  const take = (count: number, width: number): void => {
    row.end += count
    row.width += width
  }

  const takeLongWord = (end: number, width: number): void => {
    const breaksFromHere = 1 + Math.floor((width - (columns - row.width) - 1) / columns)
    if (Math.floor((width - 1) / columns) < breaksFromHere) breakRow()
    while (row.end < end) {
      const glyphWidth = glyphs[row.end]?.width ?? 0
      if (row.width + glyphWidth > columns) breakRow()
      take(1, glyphWidth)
      if (row.width === columns && row.end < end) breakRow()
    }
  }

  for (;;) {
    let end = row.end
    let width = 0
    for (let glyph; (glyph = glyphs[end]) && glyph.text !== ' ' && glyph.text !== '\n'; end++) width += glyph.width
    if (width > columns) takeLongWord(end, width)
    else {
      if (width > 0 && row.width + width > columns) breakRow()
      take(end - row.end, width)
    }

    if (end === glyphs.length) break
    if (glyphs[end]?.text === '\n') startRow(end + 1)
    else {
      if (row.width >= columns) breakRow()
      take(1, 1)
    }
  }

  for (const range of continued) {
    if (range.width <= 1 || glyphs[range.start]?.text !== ' ') continue
    range.start++
    range.width--
  }
  return rows
}

export const wrapGlyphs = <Style>(glyphs: readonly Glyph<Style>[], columns: number): Glyph<Style>[][] =>
  wrapRanges(glyphs, columns).map(({ start, end }) => glyphs.slice(start, end))
