import type { SiteFrame } from '../../../engine/protocol/frame.ts'
import type { Cell } from '../../../engine/protocol/geometry.ts'
import type { SiteMetrics } from '../../../engine/protocol/metrics.ts'
import { inlineText, nodeAt } from '../../../engine/protocol/node-path.ts'
import type { Line } from '../line.ts'
import { lineGlyphs } from '../text/glyphs.ts'

function textBetween(line: Line | undefined, from: number, to: number): string {
  let column = 0
  const isInside = ({ width }: { width: number }): boolean => (column += width) > from && column - width <= to
  return lineGlyphs(line ?? [])
    .filter(isInside)
    .map(({ text }) => text)
    .join('')
    .trimEnd()
}

/** What a Text had where it was wrapped after this row. Undefined when the row is the end of a line. */
function wrappedAfter(
  row: number,
  lines: Line[],
  { tree, view }: SiteFrame,
  { boxes }: SiteMetrics,
): string | undefined {
  for (const { path, left, top, columns, rows } of boxes) {
    const first = top - view.offset
    const node = tree && row >= first && row + 1 < first + rows ? nodeAt(tree, path) : undefined
    if (typeof node !== 'object' || node.type !== 'Text') continue
    const [above, below] = [row, row + 1].map(each => textBetween(lines[each], left, left + columns - 1).trim())
    const gap = above && below && [' ', ''].find(each => inlineText(node).includes(above + each + below))
    if (above && below && gap !== undefined) return gap
  }
  return undefined
}

/** A selection as a copy would take it: no trailing blanks, and a wrapped Text's rows joined into their lines. */
export function selectedText(
  [first, last]: [Cell, Cell],
  lines: Line[],
  site: SiteFrame,
  metrics: SiteMetrics,
): string {
  let text = ''
  for (let row = first.row; row <= last.row; row++) {
    const from = row === first.row ? first.column : 0
    const words = textBetween(lines[row], from, row === last.row ? last.column : Infinity)
    const gap = row === first.row ? undefined : wrappedAfter(row - 1, lines, site, metrics)
    text += gap !== undefined ? gap + words.trimStart() : row === first.row ? words : `\n${words}`
  }
  return text
}
