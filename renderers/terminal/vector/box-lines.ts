import { CELL_HEIGHT, CELL_WIDTH, type Outline, polygon, rectangle } from './cell.ts'

const LIGHT = 1
const HEAVY = 2
const DOUBLE = 3
const MIDDLE_X = CELL_WIDTH / 2
const MIDDLE_Y = CELL_HEIGHT / 2

/** Each character, then the weights of its arms: up, right, down, left. */
const ARMS = `
  ─0101 ━0202 │1010 ┃2020 ┌0110 ┍0210 ┎0120 ┏0220 ┐0011 ┑0012 ┒0021 ┓0022 └1100 ┕1200 ┖2100 ┗2200
  ┘1001 ┙1002 ┚2001 ┛2002 ├1110 ┝1210 ┞2110 ┟1120 ┠2120 ┡2210 ┢1220 ┣2220 ┤1011 ┥1012 ┦2011 ┧1021
  ┨2021 ┩2012 ┪1022 ┫2022 ┬0111 ┭0112 ┮0211 ┯0212 ┰0121 ┱0122 ┲0221 ┳0222 ┴1101 ┵1102 ┶1201 ┷1202
  ┸2101 ┹2102 ┺2201 ┻2202 ┼1111 ┽1112 ┾1211 ┿1212 ╀2111 ╁1121 ╂2121 ╃2112 ╄2211 ╅1122 ╆1221 ╇2212
  ╈1222 ╉2122 ╊2221 ╋2222 ═0303 ║3030 ╒0310 ╓0130 ╔0330 ╕0013 ╖0031 ╗0033 ╘1300 ╙3100 ╚3300 ╛1003
  ╜3001 ╝3003 ╞1310 ╟3130 ╠3330 ╡1013 ╢3031 ╣3033 ╤0313 ╥0131 ╦0333 ╧1303 ╨3101 ╩3303 ╪1313 ╫3131
  ╬3333 ╴0001 ╵1000 ╶0100 ╷0010 ╸0002 ╹2000 ╺0200 ╻0020 ╼0201 ╽1020 ╾0102 ╿2010 ⎯0101 ⎿1100`

/** Light and heavy across, then light and heavy down, by the number of dashes in a cell. */
const DASHED = { 2: '╌╍╎╏', 3: '┄┅┆┇', 4: '┈┉┊┋' }

/** A stroke's two edges, in pixels from the middle of the cell. */
type Band = [from: number, to: number]
const singleBand = (weight: number): Band => (weight === HEAVY ? [-1, 1] : [0, 1])
const DOUBLE_BANDS: [Band, Band] = [
  [-1, 0],
  [1, 2],
]

/** An arm's strokes, each with the crossing band that it runs up to, so that corners and junctions close. */
function strokes(weight: number, opposite: number, crossing: [number, number], isAfter: boolean): [Band, Band][] {
  const [near, far] = isAfter ? [DOUBLE_BANDS[1], DOUBLE_BANDS[0]] : DOUBLE_BANDS
  const across = crossing.includes(DOUBLE) ? far : singleBand(Math.max(...crossing))
  if (weight === DOUBLE) return DOUBLE_BANDS.map((band, side) => [band, crossing[side] === DOUBLE ? near : across])
  const endsAtWall = opposite === 0 && crossing.every(other => other === DOUBLE)
  return weight === 0 ? [] : [[singleBand(weight), endsAtWall ? near : across]]
}

function junction([up = 0, right = 0, down = 0, left = 0]: number[]): Outline[] {
  const vertical = ([from, to]: Band, top: number, bottom: number): Outline =>
    rectangle(MIDDLE_X + from, top, to - from, bottom - top)
  const horizontal = ([from, to]: Band, start: number, end: number): Outline =>
    rectangle(start, MIDDLE_Y + from, end - start, to - from)
  return [
    ...strokes(up, down, [left, right], false).map(([band, end]) => vertical(band, 0, MIDDLE_Y + end[1])),
    ...strokes(down, up, [left, right], true).map(([band, end]) => vertical(band, MIDDLE_Y + end[0], CELL_HEIGHT)),
    ...strokes(left, right, [up, down], false).map(([band, end]) => horizontal(band, 0, MIDDLE_X + end[1])),
    ...strokes(right, left, [up, down], true).map(([band, end]) => horizontal(band, MIDDLE_X + end[0], CELL_WIDTH)),
  ]
}

function dashes(count: number, weight: number, isVertical: boolean): Outline[] {
  const [from, to] = singleBand(weight)
  const step = (isVertical ? CELL_HEIGHT : CELL_WIDTH) / count
  return Array.from({ length: count }, (_, index) =>
    isVertical
      ? rectangle(MIDDLE_X + from, (index + 0.2) * step, to - from, 0.6 * step)
      : rectangle((index + 0.2) * step, MIDDLE_Y + from, 0.6 * step, to - from),
  )
}

const CURVES: Record<string, Outline[]> = {
  '╭': [{ x: 4, y: 16, commands: 'v-4a4 4 0 0 1 4-4v1a3 3 0 0 0-3 3v4z' }],
  '╮': [{ x: 0, y: 8, commands: 'h1a4 4 0 0 1 4 4v4h-1v-4a3 3 0 0 0-3-3h-1z' }],
  '╯': [{ x: 5, y: 0, commands: 'v5a4 4 0 0 1-4 4h-1v-1h1a3 3 0 0 0 3-3v-5z' }],
  '╰': [{ x: 8, y: 9, commands: 'a4 4 0 0 1-4-4v-5h1v5a3 3 0 0 0 3 3z' }],
}
const RISING = polygon([7.5, 0], [8.5, 0], [0.5, 16], [-0.5, 16])
const FALLING = polygon([-0.5, 0], [0.5, 0], [8.5, 16], [7.5, 16])

export const BOX_LINES = new Map<string, Outline[]>([
  ...ARMS.trim()
    .split(/\s+/)
    .map(entry => [entry.charAt(0), junction(Array.from(entry.slice(1), Number))] as const),
  ...Object.entries(DASHED).flatMap(([count, characters]) =>
    Array.from(
      characters,
      (text, index) => [text, dashes(Number(count), index % 2 ? HEAVY : LIGHT, index > 1)] as const,
    ),
  ),
  ...Object.entries(CURVES),
  ['╱', [RISING]],
  ['╲', [FALLING]],
  ['╳', [RISING, FALLING]],
])
