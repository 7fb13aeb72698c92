import type { Size } from '../parts/use-size.ts'

/** A drawing's own size, and the unscaled room that its notes need under it. */
export type Need = Size & { foot: number }
export type Place = { left: number; top: number; width: number }
export type Arrangement = Size & { scale: number; places: Place[] }

const MARGIN = 14
const GAP = 14
/** A tile's heading is never scaled, and needs this much room. */
export const HEADING = { width: 216, height: 28 }
const SCALES = { least: 0.2, most: 1 }
/** How many tiles go in each row. An earlier way wins unless a later one shows them clearly larger. */
const WAYS = [[4], [2, 2], [1, 3], [1, 1, 1, 1]]
const CLEARLY = 1.04

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0)

function inRows(sizes: Need[], way: number[]): Need[][] {
  let taken = 0
  return way.map(count => sizes.slice(taken, (taken += count))).filter(row => row.length > 0)
}

const tileWidth = ({ width }: Size, scale: number): number => Math.max(HEADING.width, Math.ceil(width * scale))
const rowWidth = (row: Need[], scale: number): number => sum(row.map(size => tileWidth(size, scale) + GAP)) - GAP
const rowHeight = (row: Need[], scale: number): number =>
  HEADING.height + Math.max(...row.map(({ height, foot }) => Math.ceil(height * scale) + foot))

const extent = (rows: Need[][], scale: number): Size => ({
  width: Math.max(...rows.map(row => rowWidth(row, scale))) + 2 * MARGIN,
  height: sum(rows.map(row => rowHeight(row, scale) + GAP)) - GAP + 1.5 * MARGIN,
})

function largestScale(rows: Need[][], room: Size): number {
  for (let percent = SCALES.most * 100; percent > SCALES.least * 100; percent--) {
    const { width, height } = extent(rows, percent / 100)
    if (width <= room.width && height <= room.height) return percent / 100
  }
  return SCALES.least
}

/** Lays tiles out as large as they fit, all at one scale so that they can be compared. */
export function arrange(sizes: Need[], room: Size, isActualSize: boolean): Arrangement {
  const ways = WAYS.map(way => inRows(sizes, way))
  const { rows, scale } = isActualSize
    ? { rows: ways.find(way => extent(way, 1).width <= room.width) ?? sizes.map(size => [size]), scale: 1 }
    : ways
        .map(way => ({ rows: way, scale: largestScale(way, room) }))
        .reduce((best, way) => (way.scale > best.scale * CLEARLY ? way : best))

  const whole = extent(rows, scale)
  let top = Math.max(0, Math.floor((room.height - whole.height) / 2)) + MARGIN / 2
  const places = rows.flatMap(row => {
    let left = Math.max(MARGIN, Math.floor((room.width - rowWidth(row, scale)) / 2))
    const placed = row.map(size => {
      const width = tileWidth(size, scale)
      left += width + GAP
      return { left: left - width - GAP, top, width }
    })
    top += rowHeight(row, scale) + GAP
    return placed
  })
  return { ...whole, scale, places }
}
