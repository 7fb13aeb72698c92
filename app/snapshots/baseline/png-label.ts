import { crc32 } from 'node:zlib'

export const PICTURE_FORMAT = 1

/** Where the first chunk, IHDR, ends. The label is a `tEXt` chunk right after it. */
const HEADER_END = 33
const KEYWORD = 'tEXtmodstage\0'

/** `stamp` says what drew the picture: pixels are compared only under the same one. */
export type PngLabel = { format: number; stamp: string }

export function labelPng(png: Buffer, stamp: string): Buffer {
  const body = Buffer.from(`${KEYWORD}format ${PICTURE_FORMAT}; ${stamp}`, 'latin1')
  const chunk = Buffer.alloc(body.length + 8)
  chunk.writeUInt32BE(body.length - 4)
  body.copy(chunk, 4)
  chunk.writeUInt32BE(crc32(body), body.length + 4)
  return Buffer.concat([png.subarray(0, HEADER_END), chunk, png.subarray(HEADER_END)])
}

export function readPngLabel(png: Buffer): PngLabel | undefined {
  const at = png.indexOf(KEYWORD, HEADER_END, 'latin1')
  if (at < 0) return undefined
  const text = png.toString('latin1', at + KEYWORD.length, at + 4 + png.readUInt32BE(at - 4))
  const [, format, stamp] = /^format (\d+); ([ -~]*)$/.exec(text) ?? []
  return stamp === undefined ? undefined : { format: Number(format), stamp }
}
