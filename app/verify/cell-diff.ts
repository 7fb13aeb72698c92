import type { Line } from '../../renderers/terminal/line.ts'
import { lineText } from '../../renderers/terminal/output/text.ts'
import { type Glyph, glyphsWidth, isSameStyle, lineGlyphs } from '../../renderers/terminal/text/glyphs.ts'

const MAX_ROWS_SHOWN = 8

const styleText = ({ style }: Glyph): string =>
  Object.entries(style)
    .map(([name, value]) => (value === true ? name : `${name} ${value}`))
    .join(', ') || 'no style'

/** How each side's row reads, or nothing when every cell is the same. */
function rowDiff(real: Line, ours: Line): [string, string] | undefined {
  const [realText, ourText] = [lineText(real), lineText(ours)]
  if (realText !== ourText) return [`|${realText}|`, `|${ourText}|`]
  const [realCells, ourCells] = [lineGlyphs(real), lineGlyphs(ours)]
  const at = realCells.findIndex(({ style }, index) => !isSameStyle(style, ourCells[index]?.style ?? {}))
  const [realCell, ourCell] = [realCells[at], ourCells[at]]
  if (!realCell || !ourCell) return undefined
  const place = `|${realText}| column ${glyphsWidth(realCells.slice(0, at))}`
  return [`${place}: ${styleText(realCell)}`, `${place}: ${styleText(ourCell)}`]
}

/** The rows that differ in a character, colour or attribute. Nothing when the two drawings are the same. */
export function cellDiff(real: readonly Line[], ours: readonly Line[]): { real: string[]; ours: string[] } | undefined {
  const rows = Array.from({ length: Math.max(real.length, ours.length) }, (_, row) => row).flatMap(row => {
    const sides = rowDiff(real[row] ?? [], ours[row] ?? [])
    return sides ? [sides.map(side => `row ${String(row).padEnd(3)} ${side}`)] : []
  })
  if (rows.length === 0) return undefined
  const more = rows.length > MAX_ROWS_SHOWN ? [`and ${rows.length - MAX_ROWS_SHOWN} more rows`] : []
  const side = (index: number): string[] => [...rows.slice(0, MAX_ROWS_SHOWN).map(sides => sides[index] ?? ''), ...more]
  return { real: side(0), ours: side(1) }
}
