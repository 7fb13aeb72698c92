const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/'
const VALUES = new Uint8Array(128)
for (let value = 0; value < DIGITS.length; value++) VALUES[DIGITS.charCodeAt(value)] = value

export const isBase64 = (text: string): boolean =>
  text.length % 4 === 0 &&
  !/[^A-Za-z0-9+/]/.test(text.slice(0, text.endsWith('==') ? -2 : text.endsWith('=') ? -1 : undefined))

/** The bytes of valid base64; its padding reads as zeros. Written out because a mod's context has no Buffer. */
export function decodeBase64(text: string): DataView {
  const bytes = new Uint8Array((text.length / 4) * 3)
  for (let from = 0, to = 0; from < text.length; to += 3) {
    let group = 0
    for (const end = from + 4; from < end; from++) group = (group << 6) | VALUES[text.charCodeAt(from)]!
    bytes[to] = group >> 16
    bytes[to + 1] = group >> 8
    bytes[to + 2] = group
  }
  return new DataView(bytes.buffer)
}
