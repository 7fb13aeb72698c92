import type { Fault } from '../protocol/fault.ts'
import type { InlineTest } from '../protocol/inline-test.ts'
import type { Surface } from '../protocol/surface.ts'
import { mentions, quote, showPattern } from './pattern.ts'

/** What one surface made of a test. */
export type Showing = { surface: Surface; text: string | undefined; refusals: Fault[]; remarks: string[] }

export type Miss = { reason: string; fault?: Fault }

/** The terminal breaks a sentence across rows, so a pattern is also tried with the rows run together. */
const flowed = (text: string): string => text.replace(/\s+/g, ' ').trim()

function missedDrawing({ pattern }: InlineTest, { surface, text, remarks }: Showing): Miss | undefined {
  if (text === undefined) return { reason: [`The mod drew nothing on ${surface}.`, ...remarks].join(' ') }
  if (pattern === undefined || mentions(text, pattern) || mentions(flowed(text), pattern)) return undefined
  return { reason: `On ${surface} the mod drew ${quote(flowed(text))}, which does not match ${showPattern(pattern)}.` }
}

function missedRefusal({ pattern }: InlineTest, { surface, refusals }: Showing): Miss | undefined {
  const [fault] = refusals
  if (!fault) return { reason: `Expected refused, but nothing was refused on ${surface}.` }
  if (pattern === undefined || refusals.some(({ message }) => mentions(message, pattern))) return undefined
  return { reason: `On ${surface} the refusal ${quote(fault.message)} does not match ${showPattern(pattern)}.`, fault }
}

/**
 * Each surface that the test names must hold. When it names none, a mod may leave some alone: the first that draws, or
 * that refuses, is judged. A refusal anywhere fails `draws`.
 */
export function judgeDrawing(test: InlineTest, showings: Showing[], areNamed: boolean): Miss | undefined {
  const refusing = showings.filter(({ refusals }) => refusals.length > 0)
  if (test.expect === 'refused') {
    if (areNamed) return showings.map(showing => missedRefusal(test, showing)).find(Boolean)
    if (refusing.length === 0) return { reason: 'Expected refused, but nothing was refused on any surface.' }
    const misses = refusing.map(showing => missedRefusal(test, showing))
    return misses.every(Boolean) ? misses[0] : undefined
  }
  const [refused] = refusing
  const fault = refused?.refusals[0]
  if (refused && fault) return { reason: `Expected draws, but on ${refused.surface}: ${fault.message}`, fault }
  const judged = areNamed ? showings : [showings.find(({ text }) => text !== undefined) ?? showings[0]]
  return judged.map(showing => showing && missedDrawing(test, showing)).find(Boolean)
}
