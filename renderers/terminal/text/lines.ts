import type { Line, RunStyle } from '../line.ts'
import { cellWidth } from './cell-width.ts'
import { glyphsLine, lineGlyphs } from './glyphs.ts'
import { type Cut, truncateGlyphs } from './truncate.ts'
import { wrapGlyphs } from './wrap.ts'

export const lineWidth = (line: Line): number => line.reduce((sum, run) => sum + cellWidth(run.text), 0)

/** Wraps as a Text does. The runs may hold tabs and line ends. */
export const wrapLine = (line: Line, columns: number): Line[] => wrapGlyphs(lineGlyphs(line), columns).map(glyphsLine)

export const truncateLine = (line: Line, columns: number, cut: Cut = 'end', ellipsisStyle: RunStyle = {}): Line =>
  glyphsLine(truncateGlyphs(lineGlyphs(line), columns, cut, ellipsisStyle))
