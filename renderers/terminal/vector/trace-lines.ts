import type { Line } from '../line.ts'
import { clusterWidth, graphemes, PLAIN_ASCII } from '../text/cell-width.ts'
import { shapeOf } from './cell-shapes.ts'
import { BASELINE, CELL_HEIGHT, CELL_WIDTH, type Outline, rectangle } from './cell.ts'
import { mix, type Palette, shownColors } from './palette.ts'

/** `isCrisp` paths snap to pixels, or the background would show between two of them when the picture is scaled. */
export type Layer = { fill: string; path: string; isCrisp: boolean }
export type Letter = { text: string; x: number; y: number; cells: number; ink: string; bold?: true; italic?: true }

const UNDERLINE = BASELINE + 2
const STRIKETHROUGH = BASELINE - 4

/** One path for each colour: shapes that touch within a path leave no seam. */
type Paths = Map<string, string>

function add(paths: Paths, color: string, left: number, top: number, { x, y, commands }: Outline): void {
  paths.set(color, `${paths.get(color) ?? ''}M${left + x} ${top + y}${commands}`)
}

/** The geometry of some lines: backgrounds, box lines, blocks and underlines. What needs a font goes to `letters`. */
export function traceLines(lines: readonly Line[], palette: Palette, letters?: Letter[]): Layer[] {
  const paths = { paper: new Map(), block: new Map(), line: new Map() } satisfies Record<string, Paths>
  lines.forEach((line, row) => {
    const y = row * CELL_HEIGHT
    let x = 0
    for (const run of line) {
      const { ink, paper } = shownColors(run, palette)
      const start = x
      const isBare = (letters ? /^ *$/ : PLAIN_ASCII).test(run.text)
      if (isBare) x += run.text.length * CELL_WIDTH
      for (const text of isBare ? [] : graphemes(run.text)) {
        const cells = clusterWidth(text)
        const shape = shapeOf(text)
        if (shape)
          for (const outline of shape.outlines) add(paths[shape.kind], mix(ink, paper, shape.ink), x, y, outline)
        else if (text !== ' ' && cells > 0)
          letters?.push({ text, x, y, cells, ink, bold: run.bold, italic: run.italic })
        x += cells * CELL_WIDTH
      }
      if (paper !== palette.background) add(paths.paper, paper, start, y, rectangle(0, 0, x - start, CELL_HEIGHT))
      if (run.underline) add(paths.line, ink, start, y, rectangle(0, UNDERLINE, x - start, 1))
      if (run.strikethrough) add(paths.line, ink, start, y, rectangle(0, STRIKETHROUGH, x - start, 1))
    }
  })
  return Object.entries<Paths>(paths).flatMap(([kind, byColor]) =>
    Array.from(byColor, ([fill, path]) => ({ fill, path, isCrisp: kind !== 'line' })),
  )
}
