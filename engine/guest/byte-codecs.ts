import type { Bridge } from './bridge.ts'
import { define } from './define.ts'

type Base64Options = { alphabet?: 'base64' | 'base64url'; omitPadding?: boolean }

const NOT_A_LETTER = { base64: /[^A-Za-z0-9+/]/, base64url: /[^A-Za-z0-9_-]/ }

/** Base64 and hex on `Uint8Array`. Mods encode a whole frame at a time, so these run on Buffer and not in script. */
export function installByteCodecs({ encode, decode }: Bridge): void {
  if ('fromBase64' in Uint8Array) return
  define(Uint8Array.prototype, {
    toBase64(this: Uint8Array, { alphabet = 'base64', omitPadding = false }: Base64Options = {}): string {
      const text = decode(this, alphabet)
      const letters = Math.ceil((this.length * 4) / 3)
      return omitPadding ? text.slice(0, letters) : text.padEnd(Math.ceil(letters / 4) * 4, '=')
    },
    toHex(this: Uint8Array): string {
      return decode(this, 'hex')
    },
  })
  define(Uint8Array, {
    fromBase64(text: unknown, { alphabet = 'base64' }: Base64Options = {}): Uint8Array {
      if (typeof text !== 'string') throw new TypeError('Uint8Array.fromBase64 takes a string')
      const padded = text.replace(/[\t\n\f\r ]/g, '')
      const letters = padded.length % 4 === 0 ? padded.replace(/==?$/, '') : padded
      if (NOT_A_LETTER[alphabet].test(letters) || letters.length % 4 === 1) {
        throw new SyntaxError('Uint8Array.fromBase64 takes valid base64')
      }
      return new Uint8Array(encode(letters, alphabet))
    },
    fromHex(text: unknown): Uint8Array {
      if (typeof text !== 'string') throw new TypeError('Uint8Array.fromHex takes a string')
      if (/[^\da-f]/i.test(text) || text.length % 2 === 1) {
        throw new SyntaxError('Uint8Array.fromHex takes pairs of hex digits')
      }
      return new Uint8Array(encode(text, 'hex'))
    },
  })
}
