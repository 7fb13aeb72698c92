import type { Line } from '../line.ts'
import { type Glyph, glyphsLine, lineGlyphs } from '../text/glyphs.ts'

/** The cells from `left` up to `right`. Half of a wide character becomes a space. */
export function cropLine(line: Line, left: number, right: number): Line {
  const kept: Glyph[] = []
  let start = 0
  for (const glyph of lineGlyphs(line)) {
    const shown = Math.min(start + glyph.width, right) - Math.max(start, left)
    if (shown > 0) kept.push(shown === glyph.width ? glyph : { ...glyph, text: ' ' })
    start += glyph.width
  }
  return glyphsLine(kept)
}
