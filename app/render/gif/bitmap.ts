/** Each pixel is the bytes red, green, blue and alpha, read as one little-endian number. */
export type Bitmap = { width: number; height: number; pixels: Uint32Array }
export type Point = { x: number; y: number }

export const bitmapOf = (width: number, height: number, bytes: Uint8Array): Bitmap => ({
  width,
  height,
  pixels: new Uint32Array(bytes.buffer, bytes.byteOffset, width * height),
})

/** Lays a picture with premultiplied alpha over a bitmap. What falls outside is left out. */
export function blend(under: Bitmap, over: Bitmap, { x, y }: Point): void {
  for (let row = Math.max(0, -y); row < Math.min(over.height, under.height - y); row++) {
    for (let column = Math.max(0, -x); column < Math.min(over.width, under.width - x); column++) {
      const [top, at] = [over.pixels[row * over.width + column] ?? 0, (y + row) * under.width + x + column]
      const share = 1 - (top >>> 24) / 255
      const channel = (shift: number): number =>
        Math.min(255, ((top >>> shift) & 255) + Math.round((((under.pixels[at] ?? 0) >>> shift) & 255) * share)) <<
        shift
      under.pixels[at] = 0xff_00_00_00 | channel(16) | channel(8) | channel(0)
    }
  }
}
