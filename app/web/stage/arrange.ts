import type { Size } from '../parts/use-size.ts'

/** A drawing's own size, and the unscaled room that its notes need under it. */
export type Need = Size & { foot: number }
export type Place = { left: number; top: number; width: number }
/** How many tiles go in each row, how large they are drawn, and where the first row starts. */
export type Plan = { way: number[]; scale: number; top: number }
export type Arrangement = Size & { plan: Plan; places: Place[] }

export const MARGIN = 14
const GAP = 14
/** A tile's heading is never scaled, and needs this much room. */
const HEADING = { width: 216, height: 28 }
const SCALES = { least: 0.2, most: 1 }
/** An earlier way wins unless a later one shows them clearly larger. */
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

function choosePlan(sizes: Need[], room: Size, isActualSize: boolean): Plan {
  const fits = (way: number[]): boolean => extent(inRows(sizes, way), 1).width <= room.width
  const { way, scale } = isActualSize
    ? { way: WAYS.find(fits) ?? sizes.map(() => 1), scale: 1 }
    : WAYS.map(each => ({ way: each, scale: largestScale(inRows(sizes, each), room) })).reduce((best, each) =>
        each.scale > best.scale * CLEARLY ? each : best,
      )
  const spare = room.height - extent(inRows(sizes, way), scale).height
  return { way, scale, top: Math.max(0, Math.floor(spare / 2)) + MARGIN / 2 }
}

/** Lays tiles out as large as they fit, all at one scale so that they can be compared. A `held` plan is kept. */
export function arrange(sizes: Need[], room: Size, isActualSize: boolean, held?: Plan): Arrangement {
  const plan = held ?? choosePlan(sizes, room, isActualSize)
  const { way, scale } = plan
  const rows = inRows(sizes, way)
  let { top } = plan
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
  return { ...extent(rows, scale), plan, places }
}
