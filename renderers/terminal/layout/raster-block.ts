import type { RasterNode } from '../../../engine/protocol/tree.ts'
import { rgbColor } from '../color.ts'
import { Block, fixedPen, type GlyphRow } from './block.ts'
import { flexStyle } from './flex-style.ts'

/** A cell is three little-endian 32-bit words, which are 16 characters of base64. */
const CELL_CHARACTERS = 16
const MAX_RGB = 0xffffff

/** The terminal keeps four bits of each channel. */
function cellColor(word: number): string | undefined {
  if (word > MAX_RGB) return undefined
  return rgbColor([16, 8, 0].map(shift => Math.round(((word >> shift) & 0xff) / 17) * 17))
}

function decodeRow({ cells, columns }: RasterNode['props'], row: number): GlyphRow {
  const encoded = cells.slice(row * columns * CELL_CHARACTERS, (row + 1) * columns * CELL_CHARACTERS)
  const words = new DataView(Uint8Array.from(atob(encoded), character => character.charCodeAt(0)).buffer)
  const word = (index: number): number => words.getUint32(index * 4, true)
  return Array.from({ length: Math.floor(encoded.length / CELL_CHARACTERS) }, (_, cell) => ({
    text: String.fromCharCode(word(cell * 3)),
    width: 1,
    style: fixedPen({ fg: cellColor(word(cell * 3 + 1)), bg: cellColor(word(cell * 3 + 2)) }),
  }))
}

/** Rows are decoded as they come into view. */
export function rasterBlock({ props }: RasterNode): Block {
  const decoded: GlyphRow[] = []
  const rows = { count: props.rows, at: (row: number) => (decoded[row] ??= decodeRow(props, row)) }
  return new Block(flexStyle({ width: props.columns, height: props.rows, flexShrink: 0 }), {
    kind: 'text',
    rows: () => rows,
  })
}
