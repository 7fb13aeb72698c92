/** A cell in pixels. Both sides divide by 8, so every block element lands on whole pixels. */
export const CELL_WIDTH = 8
export const CELL_HEIGHT = 16
/** The size at which DejaVu Sans Mono advances by one cell. */
export const FONT_SIZE = 13.29
/** Han and Hangul are square, and would look lost in two cells at the size of the rest. */
export const WIDE_FONT_SIZE = 14.5
export const BASELINE = 12

/** A filled outline in a cell: where it starts, and then relative SVG path commands. Always clockwise. */
export type Outline = { x: number; y: number; commands: string }

export const rectangle = (x: number, y: number, width: number, height: number): Outline => ({
  x,
  y,
  commands: `h${width}v${height}h${-width}z`,
})

export const disc = (x: number, y: number, radius: number): Outline => ({
  x: x - radius,
  y,
  commands: `a${radius} ${radius} 0 0 1 ${2 * radius} 0a${radius} ${radius} 0 0 1 ${-2 * radius} 0z`,
})

export function polygon(...points: [[number, number], ...[number, number][]]): Outline {
  const [[x, y]] = points
  const steps = points.slice(1).map(([toX, toY], index) => {
    const [fromX, fromY] = points[index] ?? [x, y]
    return `l${toX - fromX} ${toY - fromY}`
  })
  return { x, y, commands: `${steps.join('')}z` }
}
