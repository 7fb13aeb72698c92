import { createContext, Script } from 'node:vm'
import RandExp from 'randexp'
import type { Check } from './clues.ts'

const MAX_MATCH_MS = 200
const MAX_EXAMPLE_LENGTH = 200
const MOST_OF_A_KIND = 5
const context = createContext()
const script = new Script('work()')

export const few = <Item>(items: (Item | undefined)[]): Item[] =>
  [...new Set(items)].filter(item => item !== undefined).slice(0, MOST_OF_A_KIND)

/** The first of these texts that the check finds something in. A mod's expression may never end, so it is timed. */
export function firstMatch({ pattern, isWhole }: Check, texts: string[]): string | undefined {
  if (typeof pattern === 'string') return texts.find(text => (isWhole ? text === pattern : text.includes(pattern)))
  context.work = () => texts.find(text => text.search(pattern) >= 0)
  try {
    return script.runInContext(context, { timeout: MAX_MATCH_MS }) as string | undefined
  } catch {
    return undefined
  }
}

/** The words that a pattern spells out. One with none, such as `/\s+/`, looks for nothing in particular. */
export const spelledWords = ({ pattern }: Check): string[] =>
  (typeof pattern === 'string' ? pattern : pattern.source.replace(/\\\w(\{\w+\})?|\[(\\.|[^\]])*\]/g, ' ')).match(
    /\p{L}{2,}/gu,
  ) ?? []

/** Open parts of an expression, and what reads well in their place. */
const FILLERS: [RegExp, string][] = [
  [/(?:\\d|\[(?:0-9|\\d)[.,]*\])\+/g, '42'],
  [/(?:\\d|\[0-9\])\{(?:1,)?2\}/g, '12'],
  [/(?<!\\)(?:\.|\[\\s\\S\]|\[\^(?:\\.|[^\]])*\])\+\??|\\[wS]\+/g, 'forecast'],
  [/(?<=\()(?:\.|\[\\s\\S\])\*\??/g, 'forecast'],
]

/** Text in which each check on this subject finds what it looks for, unless it finds that in what it has `seen`. */
export const wantedLines = (checks: Check[], subject: RegExp, seen: string): string[] =>
  few(
    checks
      .filter(check => !check.isWhole && subject.test(check.subject) && firstMatch(check, [seen]) === undefined)
      .map(exampleOf)
      .filter(text => /\S/.test(text ?? '')),
  )

/** A short text in which the check finds what it looks for. */
export function exampleOf(check: Check): string | undefined {
  const { pattern } = check
  if (typeof pattern === 'string') return pattern
  // Written out, a count in the thousands would not be short.
  if (/\{\d{3}/.test(pattern.source) || /\{\d\d+\}.*\{\d\d+\}.*\{\d\d+\}/.test(pattern.source)) return undefined
  const readable = FILLERS.reduce((source, [open, filler]) => source.replace(open, filler), pattern.source)
  const made = [readable, pattern.source].flatMap(source => {
    try {
      return Object.assign(new RandExp(source), { randInt: (least: number) => least }).gen()
    } catch {
      return []
    }
  })
  return firstMatch(
    check,
    made.filter(text => text.length <= MAX_EXAMPLE_LENGTH),
  )
}
