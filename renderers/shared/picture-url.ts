import { LIMITS } from '../../engine/protocol/limits.ts'
import type { ImageSource } from '../../engine/protocol/tree.ts'

const SIGNATURE = '\x89PNG\r\n\x1a\n'
const MAX_STORED_BLOCK = 0xffff
const ADLER_BASE = 65_521

// Bytes are held one to a character, which is what atob and btoa speak in Node and in a browser.
const uint32 = (value: number): string => String.fromCharCode(...[24, 16, 8, 0].map(shift => (value >>> shift) & 255))
const uint16LE = (value: number): string => String.fromCharCode(value & 255, (value >> 8) & 255)
const readUint32 = (bytes: string, at: number): number =>
  [0, 1, 2, 3].reduce((value, index) => value * 256 + bytes.charCodeAt(at + index), 0)

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value & 1 ? 0xedb88320 ^ (value >>> 1) : value >>> 1
  return value
})

function chunk(type: string, data: string): string {
  const body = type + data
  let crc = -1
  for (let at = 0; at < body.length; at++) crc = (CRC_TABLE[(crc ^ body.charCodeAt(at)) & 255] ?? 0) ^ (crc >>> 8)
  return uint32(data.length) + body + uint32(~crc)
}

/** A zlib stream with no compression, because a browser has no synchronous deflate. */
function stored(bytes: string): string {
  let stream = '\x78\x01'
  for (let at = 0; at < bytes.length; at += MAX_STORED_BLOCK) {
    const block = bytes.slice(at, at + MAX_STORED_BLOCK)
    const isLast = at + block.length === bytes.length
    stream += (isLast ? '\x01' : '\x00') + uint16LE(block.length) + uint16LE(~block.length) + block
  }
  let [low, high] = [1, 0]
  for (let at = 0; at < bytes.length; at++) {
    low = (low + bytes.charCodeAt(at)) % ADLER_BASE
    high = (high + low) % ADLER_BASE
  }
  return stream + uint32((high << 16) | low)
}

function rgbaToPng(pixels: string, width: number, height: number): string | undefined {
  const stride = 4 * width
  if (pixels.length !== stride * height) return undefined
  const rows = Array.from({ length: height }, (_, row) => `\x00${pixels.slice(row * stride, (row + 1) * stride)}`)
  const header = `${uint32(width)}${uint32(height)}\x08\x06\x00\x00\x00`
  return SIGNATURE + chunk('IHDR', header) + chunk('IDAT', stored(rows.join(''))) + chunk('IEND', '')
}

/** A few kilobytes of PNG can claim gigabytes of pixels, so a large one is never decoded. */
const isDrawablePng = (bytes: string): boolean =>
  bytes.startsWith(SIGNATURE) &&
  bytes.startsWith('IHDR', 12) &&
  [16, 20].map(at => readUint32(bytes, at)).every(side => side >= 1 && side <= LIMITS.imageSide)

function fromBase64(text: string): string {
  try {
    return atob(text)
  } catch {
    return ''
  }
}

function pngOf(source: ImageSource): string | undefined {
  if ('png' in source) return fromBase64(source.png)
  return 'rgba' in source ? rgbaToPng(fromBase64(source.rgba), source.width, source.height) : undefined
}

const urls = new WeakMap<ImageSource, string | undefined>()

/** An Image's picture as a `data:` URL. Nothing for a broken or huge one, or a file: renderers never read the disk. */
export function pictureUrl(source: ImageSource): string | undefined {
  if (!urls.has(source)) {
    const png = pngOf(source)
    urls.set(source, png && isDrawablePng(png) ? `data:image/png;base64,${btoa(png)}` : undefined)
  }
  return urls.get(source)
}
