import { createHash } from 'node:crypto'

const PLAIN = /^[a-z0-9]+( [a-z0-9]+)*$/
const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)$/
const LONGEST = 48

export const digest = (data: string | Uint8Array, length = 8): string =>
  createHash('sha256').update(data).digest('hex').slice(0, length)

/**
 * A file name that every system can store, and that no other name gets. Plain lower-case words are joined by hyphens.
 * Any other name also gets a hash, so the result never depends on which other names exist.
 */
export function safeName(name: string): string {
  if (PLAIN.test(name) && name.length <= LONGEST && !WINDOWS_DEVICE.test(name)) return name.replaceAll(' ', '-')
  const composed = name.normalize('NFC')
  const words = composed.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []
  return `${Array.from(words.join('-')).slice(0, LONGEST).join('')}_${digest(composed)}`
}
