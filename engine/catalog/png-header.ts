import { decodeBase64 } from './base64.ts'

export const PNG_HEADER_BYTES = 33

export const headerOf = (png: string): DataView => decodeBase64(png.slice(0, (PNG_HEADER_BYTES / 3) * 4))

/** The width and height that a PNG with a whole header claims. */
export const pngSides = (png: string): number[] => [16, 20].map(at => headerOf(png).getUint32(at))
