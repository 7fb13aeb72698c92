/** The same bars for three elements. Each takes shares from 0 to 1. */

const BAR = 0xd97757
const TERMINAL_DEFAULT = 0x01000000
const EIGHTHS = ' ▁▂▃▄▅▆▇█'

const hex = (color: number): string => `#${color.toString(16)}`
const base64 = (bytes: Uint8Array): string => btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join(''))

/** For Svg. `currentColor` is the one colour that follows the app's theme. */
export function svgBars(shares: number[], width: number, height: number): string {
  const slot = width / shares.length
  const bars = shares.map((share, index) => {
    const tall = Math.max(2, Math.round(share * (height - 4)))
    const x = Math.round((index + 0.15) * slot)
    return `<rect x="${x}" y="${height - 3 - tall}" width="${Math.round(slot * 0.7)}" height="${tall}" rx="2" fill="${hex(BAR)}"/>`
  })
  const axis = `<rect y="${height - 1}" width="${width}" height="1" fill="currentColor" opacity="0.4"/>`
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}">${bars.join('')}${axis}</svg>`
}

/** For Raster: a character and two colours for each cell. */
export function rasterBars(shares: number[], columns: number, rows: number): string {
  const slot = columns / shares.length
  const cells = new Uint32Array(columns * rows * 3)
  for (let cell = 0; cell < columns * rows; cell++) {
    const column = cell % columns
    const share = slot > 1 && column % slot === slot - 1 ? 0 : (shares[Math.floor(column / slot)] ?? 0)
    const rowsBelow = rows - 1 - Math.floor(cell / columns)
    const eighths = Math.min(8, Math.max(0, Math.ceil((share * rows - rowsBelow) * 8)))
    cells.set([EIGHTHS.charCodeAt(eighths), BAR, TERMINAL_DEFAULT], cell * 3)
  }
  return base64(new Uint8Array(cells.buffer))
}

/** For Image: a strip that is stronger where a turn was larger. */
export function heatStrip(shares: number[], width: number, height: number): string {
  const pixels = new Uint8Array(width * height * 4)
  for (let pixel = 0; pixel < width * height; pixel++) {
    const share = shares[Math.floor(((pixel % width) / width) * shares.length)] ?? 0
    pixels.set([BAR >> 16, (BAR >> 8) & 255, BAR & 255, 40 + Math.round(215 * share)], pixel * 4)
  }
  return base64(pixels)
}
