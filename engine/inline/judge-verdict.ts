import type { InlineTest } from '../protocol/inline-test.ts'
import type { Fields } from '../protocol/fields.ts'
import { holds, mentions, quote, showPattern } from './pattern.ts'
import { asText, type Verdict } from './verdict.ts'
import type { Sighting } from './witness.ts'

const describeChanges = (changed: Fields): string =>
  Object.entries(changed)
    .map(([field, value]) => `${field} to ${value === undefined ? 'nothing' : quote(asText(value))}`)
    .join(', ')

/** Whatever makes it more than a plain allow. */
function deedsOf({ block, ask, warn, rewrite, answer }: Verdict): string[] {
  return [
    block !== undefined && `blocked it with ${quote(block)}`,
    ask?.isOwn && `asked for permission${ask.reason && ` with ${quote(ask.reason)}`}`,
    rewrite && `rewrote ${describeChanges(rewrite)}`,
    warn !== undefined && `warned with ${quote(warn)}`,
    answer !== undefined && `answered in its place with ${quote(answer)}`,
  ].filter(deed => typeof deed === 'string')
}

export function describeSighting({ verdict, hooks }: Sighting): string {
  const deeds = deedsOf(verdict)
  if (deeds.length > 0) return `the mod ${deeds.join(', and ')}`
  if (verdict.isGranted) return 'the mod granted the permission'
  if (hooks.length === 0) return 'no hook matched it'
  return verdict.ask ? 'the mod left it to the permission dialog' : 'the mod let it through'
}

function missedRewrite({ pattern, fields = {} }: InlineTest, changed: Fields): string | undefined {
  const rewrote = `The mod rewrote ${describeChanges(changed)}`
  if (pattern !== undefined && !Object.values(changed).some(value => holds(asText(value), pattern)))
    return `${rewrote}, which does not match ${showPattern(pattern)}.`
  const missed = Object.entries(fields).find(
    ([name, wanted]) => !(name in changed && holds(asText(changed[name]), wanted)),
  )
  return missed && `${rewrote}, and ${missed[0]} was to become something that matches ${showPattern(missed[1])}.`
}

/** Why this is not the outcome that the test expects. Undefined when it is. */
export function judgeVerdict(test: InlineTest, sighting: Sighting): string | undefined {
  const { expect, explicit, pattern } = test
  const { verdict } = sighting
  const other = `Expected ${explicit ? 'an explicit ' : ''}${expect}, but ${describeSighting(sighting)}.`
  if (expect === 'allow') return deedsOf(verdict).length > 0 || (explicit && !verdict.isGranted) ? other : undefined
  if (expect === 'rewrite') return verdict.rewrite ? missedRewrite(test, verdict.rewrite) : other
  const { block, warn, answer, ask } = verdict
  // Leaving it to the dialog means having done nothing at all.
  const reason = ask?.isOwn || deedsOf(verdict).length === 0 ? ask?.reason : undefined
  const messages: Record<string, string | undefined> = { block, warn, answer, ask: reason }
  const message = messages[expect]
  if (message === undefined) return other
  if (pattern === undefined || mentions(message, pattern)) return undefined
  return `The ${expect} message ${quote(message)} does not match ${showPattern(pattern)}.`
}
