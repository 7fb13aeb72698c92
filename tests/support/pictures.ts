import { readFileSync } from 'node:fs'
import { PNG } from 'pngjs'

export const readPng = file => PNG.sync.read(readFileSync(file))

/** How many pixels are exactly this `#rrggbb`. */
export function countColour({ data }, hex) {
  const wanted = Buffer.from(hex.slice(1), 'hex')
  let count = 0
  for (let at = 0; at < data.length; at += 4) if (data.subarray(at, at + 3).equals(wanted)) count++
  return count
}
