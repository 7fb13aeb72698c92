import type { Line, Run } from '../line.ts'
import { cellWidth, isNarrowText } from '../text/cell-width.ts'
import { lineGlyphs } from '../text/glyphs.ts'

function cropRun(run: Run, left: number, right: number): Run {
  if (isNarrowText(run.text)) return { ...run, text: run.text.slice(Math.max(left, 0), right) }
  let text = ''
  let start = 0
  for (const glyph of lineGlyphs([run])) {
    const shown = Math.min(start + glyph.width, right) - Math.max(start, left)
    if (shown > 0) text += shown === glyph.width ? glyph.text : ' '
    start += glyph.width
  }
  return { ...run, text }
}

/** The cells from `left` up to `right`. Half of a wide character becomes a space. */
export function cropLine(line: Line, left: number, right: number): Line {
  const kept: Line = []
  let start = 0
  for (const run of line) {
    const end = start + cellWidth(run.text)
    if (start >= left && end <= right) kept.push(run)
    else if (start < right && end > left) kept.push(cropRun(run, left - start, right - start))
    start = end
  }
  return kept
}
