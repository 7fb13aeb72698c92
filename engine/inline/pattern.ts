import type { Pattern } from '../protocol/inline-test.ts'

const QUOTED_CHARACTERS = 300

/** `search`, unlike `test`, keeps no place in a RegExp with the g flag. */
export const holds = (text: string, pattern: Pattern): boolean =>
  typeof pattern === 'string' ? text.includes(pattern) : text.search(pattern) >= 0

/** As `holds`, and a string may also be the source of a regular expression. */
export function mentions(text: string, pattern: Pattern | undefined): boolean {
  if (pattern === undefined || holds(text, pattern)) return true
  try {
    return holds(text, new RegExp(pattern))
  } catch {
    return false
  }
}

export const quote = (text: string): string =>
  JSON.stringify(text.length > QUOTED_CHARACTERS ? `${text.slice(0, QUOTED_CHARACTERS)}…` : text)

export const showPattern = (pattern: Pattern): string =>
  typeof pattern === 'string' ? quote(pattern) : String(pattern)
