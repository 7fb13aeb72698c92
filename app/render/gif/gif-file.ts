import { GifWriter } from 'omggif'
import type { Bitmap } from './bitmap.ts'
import { choosePalette } from './palette.ts'

const COMMENT = Buffer.from('modstage 1')
/** Viewers show a frame that is shorter than this for a tenth of a second. */
const LEAST_MS = 20
const KEEP_FRAME = 1

/** The part of a frame that differs from the one before, as indexes into its own palette. */
type Patch = {
  x: number
  y: number
  width: number
  height: number
  indexes: Uint8Array
  palette: number[]
  unchanged: number
}

function changedBox(now: Bitmap, before: Uint32Array): Pick<Patch, 'x' | 'y' | 'width' | 'height'> | undefined {
  const { width, height, pixels } = now
  const [bytes, bytesBefore] = [pixels, before].map(each =>
    Buffer.from(each.buffer, each.byteOffset, each.byteLength),
  ) as [Buffer, Buffer]
  let [left, right, top, bottom] = [width, -1, -1, -1]
  for (let row = 0; row < height; row++) {
    const [start, end] = [row * width, (row + 1) * width]
    if (bytes.compare(bytesBefore, start * 4, end * 4, start * 4, end * 4) === 0) continue
    if (top < 0) top = row
    bottom = row
    for (let column = 0; column < left; column++) if (pixels[start + column] !== before[start + column]) left = column
    for (let column = width - 1; column > right; column--)
      if (pixels[start + column] !== before[start + column]) right = column
  }
  return top < 0 ? undefined : { x: left, y: top, width: right - left + 1, height: bottom - top + 1 }
}

function patchOf(now: Bitmap, before: Uint32Array): Patch | undefined {
  const box = changedBox(now, before)
  if (!box) return undefined
  const { pixels } = now
  /** Calls back with each run of changed pixels of one colour, and where it starts in the box. */
  const eachRun = (visit: (color: number, at: number, length: number) => void): void => {
    for (let row = 0; row < box.height; row++) {
      const start = (box.y + row) * now.width + box.x
      const end = start + box.width
      for (let at = start; at < end;) {
        const from = at++
        const color = pixels[from] ?? 0
        if (color === before[from]) continue
        // A run goes on over pixels that were this colour already: it packs smaller than two would.
        while (at < end && pixels[at] === color) at++
        visit(color & 0xff_ff_ff, row * box.width + from - start, at - from)
      }
    }
  }
  const counts = new Map<number, number>()
  eachRun((color, _, length) => counts.set(color, (counts.get(color) ?? 0) + length))
  const { colors, indexOf } = choosePalette(counts)
  const indexes = new Uint8Array(box.width * box.height).fill(colors.length)
  eachRun((color, at, length) => indexes.fill(indexOf.get(color) ?? 0, at, at + length))
  const size = 2 ** Math.ceil(Math.log2(colors.length + 1))
  const toRgb = (color = 0): number => ((color & 255) << 16) | (color & 0xff_00) | (color >> 16)
  return {
    ...box,
    indexes,
    palette: Array.from({ length: size }, (_, index) => toRgb(colors[index])),
    unchanged: colors.length,
  }
}

/** An animation that loops. It keeps one picture, however many are added. */
export class GifFile {
  readonly #chunks: Buffer[] = []
  readonly #scratch: Buffer
  readonly #writer: GifWriter
  readonly #shown: Uint32Array
  /** The last frame is written once its length is known. */
  #waiting: Patch | undefined
  #writtenMs = 0
  #ms = 0

  constructor(width: number, height: number) {
    // A pixel takes at most one code of 12 bits.
    this.#scratch = Buffer.alloc(2 * width * height + 1024)
    this.#writer = new GifWriter(this.#scratch, width, height, { loop: 0 })
    this.#shown = new Uint32Array(width * height)
    this.#takeWritten()
    this.#chunks.push(Buffer.from([0x21, 0xfe, COMMENT.length, ...COMMENT, 0]))
  }

  get ms(): number {
    return this.#ms
  }

  add(bitmap: Bitmap, ms: number): void {
    const patch = patchOf(bitmap, this.#shown)
    if (patch) {
      this.#writeWaiting()
      this.#waiting = patch
      this.#shown.set(bitmap.pixels)
    }
    this.#ms += ms
  }

  end(): Buffer {
    this.#writeWaiting()
    this.#writer.end()
    this.#takeWritten()
    return Buffer.concat(this.#chunks)
  }

  #writeWaiting(): void {
    if (!this.#waiting) return
    const { x, y, width, height, indexes, palette, unchanged } = this.#waiting
    const delay = Math.round(Math.max(LEAST_MS, this.#ms - this.#writtenMs) / 10)
    this.#writtenMs += delay * 10
    const options = { palette, delay, transparent: unchanged, disposal: KEEP_FRAME }
    this.#writer.addFrame(x, y, width, height, indexes as unknown as number[], options)
    this.#takeWritten()
  }

  #takeWritten(): void {
    this.#chunks.push(Buffer.from(this.#scratch.subarray(0, this.#writer.getOutputBufferPosition())))
    this.#writer.setOutputBufferPosition(0)
  }
}
