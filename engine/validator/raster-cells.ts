import { decodeBase64, isBase64 } from '../catalog/base64.ts'
import { fillsOneCell } from './glyph-width.ts'
import { codePointName, type Objection } from '../catalog/value-rules.ts'

const CELL_BYTES = 12
const CELL_DIGITS = 16
const DEFAULT_COLOR = 0x01000000

export function checkRasterCells(cells: unknown, columns: number, rows: number): Objection | undefined {
  const count = columns * rows
  if (typeof cells !== 'string' || cells.length !== count * CELL_DIGITS || cells.endsWith('=') || !isBase64(cells)) {
    return {
      reason: `Raster cells must be ${count * CELL_DIGITS} characters of base64 for ${columns} by ${rows} cells`,
      fix: 'Encode three little-endian 32-bit words for each cell: its code point, foreground and background.',
    }
  }
  const words = decodeBase64(cells)
  const sound = new Set<number>()
  for (let index = 0; index < count; index++) {
    const at = index * CELL_BYTES
    const codePoint = words.getUint32(at, true)
    if (!sound.has(codePoint) && !fillsOneCell(codePoint)) {
      return {
        reason: `Raster cell ${index} holds ${codePointName(codePoint)}, which does not fill exactly one column`,
        fix: 'Use a printable, narrow character below U+10000. A blank cell is a space, 0x20.',
      }
    }
    sound.add(codePoint)
    if (words.getUint32(at + 4, true) > DEFAULT_COLOR || words.getUint32(at + 8, true) > DEFAULT_COLOR) {
      return {
        reason: `Raster cell ${index} holds a color that is out of range`,
        fix: "Write 0xRRGGBB with no alpha, or 0x01000000 for the terminal's default.",
      }
    }
  }
  return undefined
}
