import { BOX_LINES } from './box-lines.ts'
import { CELL_HEIGHT, CELL_WIDTH, disc, type Outline, polygon, rectangle } from './cell.ts'

/** `block` shapes snap to pixels as backgrounds do. `ink` is the share of the text's colour in the shape's. */
export type Shape = { kind: 'block' | 'line'; outlines: Outline[]; ink: number }

const line = (...outlines: Outline[]): Shape => ({ kind: 'line', outlines, ink: 1 })
const block = (...outlines: Outline[]): Shape => ({ kind: 'block', outlines, ink: 1 })

function eighths(left: number, top: number, right: number, bottom: number): Outline {
  const [x, y] = [CELL_WIDTH / 8, CELL_HEIGHT / 8]
  return rectangle(left * x, top * y, (right - left) * x, (bottom - top) * y)
}

/** A mosaic two tiles wide. Bit 0 is the top left tile, and the rest follow in reading order. */
function mosaic(bits: number, rows: number): Shape {
  const edge = (row: number): number => Math.round((row * CELL_HEIGHT) / rows)
  const tiles = Array.from({ length: 2 * rows }, (_, tile) => tile).filter(tile => bits & (1 << tile))
  return block(
    ...tiles.map(tile => {
      const row = tile >> 1
      return rectangle(((tile % 2) * CELL_WIDTH) / 2, edge(row), CELL_WIDTH / 2, edge(row + 1) - edge(row))
    }),
  )
}

/** The column and row of each of a braille pattern's bits. */
const BRAILLE_DOTS = ['00', '01', '02', '10', '11', '12', '03', '13']
const braille = (bits: number): Shape =>
  line(
    ...BRAILLE_DOTS.filter((_, bit) => bits & (1 << bit)).map(([column, row]) =>
      disc(2 + 4 * Number(column), 2 + 4 * Number(row), 1.25),
    ),
  )

const QUADRANTS = ' ▘▝▀▖▌▞▛▗▚▐▜▄▙▟█'
/** Unicode's sextants leave out the patterns that were blocks already: empty, the two halves and full. */
const SEXTANTS = Array.from({ length: 62 }, (_, index) => index + 1).filter(bits => bits !== 21 && bits !== 42)

const SHAPES = new Map<string, Shape>([
  ...Array.from(BOX_LINES, ([text, outlines]) => [text, line(...outlines)] as const),
  ...Array.from(QUADRANTS, (text, bits) => [text, mosaic(bits, 2)] as const).slice(1),
  ...SEXTANTS.map((bits, index) => [String.fromCodePoint(0x1fb00 + index), mosaic(bits, 3)] as const),
  ...Array.from('▁▂▃▄▅▆▇█', (text, index) => [text, block(eighths(0, 7 - index, 8, 8))] as const),
  ...Array.from('▏▎▍▌▋▊▉', (text, index) => [text, block(eighths(0, 0, index + 1, 8))] as const),
  ...Array.from('░▒▓', (text, index) => [text, { ...block(eighths(0, 0, 8, 8)), ink: (index + 1) / 4 }] as const),
  ...Array.from({ length: 256 }, (_, bits) => [String.fromCharCode(0x2800 + bits), braille(bits)] as const),
  ['▔', block(eighths(0, 0, 8, 1))],
  ['▕', block(eighths(7, 0, 8, 8))],
  // Common in terminals, and only in the bundled fonts as bitmaps or emoji.
  ['⏺', line(disc(4, 8.5, 3.5))],
  ['⏵', line(polygon([1.5, 5], [7, 8.5], [1.5, 12]))],
  ['⏴', line(polygon([6.5, 5], [6.5, 12], [1, 8.5]))],
  ['⏸', line(rectangle(1, 5, 2, 7), rectangle(5, 5, 2, 7))],
  ['⏹', line(rectangle(1, 5.5, 6, 6))],
])

/** A character that is drawn as geometry, as terminals do, because no font's glyphs meet at the edges of a cell. */
export const shapeOf = (text: string): Shape | undefined => SHAPES.get(text)
