import type { Rect } from '../../../engine/protocol/geometry.ts'
import type { RunStyle } from '../line.ts'
import type { Grid } from './grid.ts'

/** The top, middle and bottom rows of each border, as their left, middle and right characters. */
const BORDERS: Record<string, readonly [string, string, string]> = {
  single: ['┌─┐', '│ │', '└─┘'],
  double: ['╔═╗', '║ ║', '╚═╝'],
  round: ['╭─╮', '│ │', '╰─╯'],
  bold: ['┏━┓', '┃ ┃', '┗━┛'],
  singleDouble: ['╓─╖', '║ ║', '╙─╜'],
  doubleSingle: ['╒═╕', '│ │', '╘═╛'],
  classic: ['+-+', '| |', '+-+'],
  arrow: ['↘↓↙', '→ ←', '↗↑↖'],
  dashed: [' ╌ ', '╎ ╎', ' ╌ '],
  quote: ['   ', '▎  ', '   '],
}

export function paintBorder(grid: Grid, rect: Rect, name: string, style: RunStyle, clip: Rect): void {
  if (!Object.hasOwn(BORDERS, name)) return
  const [top = '', sides = '', bottom = ''] = BORDERS[name] ?? []
  const put = (text: string, column: number, row: number): void => grid.put(text, 1, style, column, row, clip)

  const paintEdge = (characters: string, row: number): void => {
    const right = rect.left + Math.max(rect.columns - 1, 1)
    const end = Math.min(right, clip.left + clip.columns)
    put(characters.charAt(0), rect.left, row)
    for (let column = Math.max(rect.left + 1, clip.left); column < end; column++) put(characters.charAt(1), column, row)
    put(characters.charAt(2), right, row)
  }

  const lastRow = rect.top + rect.rows - 1
  paintEdge(top, rect.top)
  for (let row = Math.max(rect.top + 1, clip.top); row < Math.min(lastRow, clip.top + clip.rows); row++) {
    put(sides.charAt(0), rect.left, row)
    put(sides.charAt(2), rect.left + rect.columns - 1, row)
  }
  paintEdge(bottom, lastRow)
}
