import { counted } from '../../engine/wording/counted.ts'
import type { Kind, Replaced } from '../../engine/world/redaction/redactor.ts'

const WORDS: Record<Kind, [one: string, many: string, standIn: string]> = {
  secrets: ['key or token', 'keys and tokens', '[REDACTED-N]'],
  emails: ['e-mail address', 'e-mail addresses', 'personN@example.com'],
  homes: ['home path', 'home paths', '/home/dev'],
}

/** What redaction replaced, a line for each kind. It names no value, since the output may end up in a log. */
export const describeReplaced = (replaced: Replaced): string[] =>
  Object.entries(WORDS).map(([kind, [one, many, standIn]]) => {
    const { values, places } = replaced[kind as Kind]
    return `${counted(values, one, many)}${places > 0 ? `, in ${counted(places, 'place')}, with ${standIn}` : ''}`
  })
