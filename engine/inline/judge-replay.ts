import type { InlineTest } from '../protocol/inline-test.ts'
import { describeSighting, judgeVerdict } from './judge-verdict.ts'
import { quote } from './pattern.ts'
import type { Sighting } from './witness.ts'

const LISTED = 3

const label = ({ line, event, tool = event, summary }: Sighting): string =>
  [line !== undefined && `line ${line},`, tool, summary && quote(summary)].filter(Boolean).join(' ')

function listOf(sightings: Sighting[], say: (sighting: Sighting) => string | undefined): string {
  const lines = sightings.slice(0, LISTED).map(sighting => `\n  ${label(sighting)}: ${say(sighting)}`)
  return lines.join('') + (sightings.length > LISTED ? `\n  and ${sightings.length - LISTED} more` : '')
}

/** The events that a replay is judged by: those that the test names, or else those that a hook matched. */
export function judgedEvents({ only, at }: InlineTest, sightings: Sighting[]): Sighting[] {
  const named = sightings
    .filter(({ event, tool }) => only === undefined || only === event || only === tool)
    .filter(({ line, toolUseId }) => at === undefined || at === line || at === toolUseId)
  const hooked = named.filter(({ hooks }) => hooks.length > 0)
  return only === undefined && hooked.length > 0 ? hooked : named
}

/** Why the replay does not hold. With no event to judge it never holds, since it would prove nothing. */
export function judgeReplay(test: InlineTest, judged: Sighting[]): string | undefined {
  const { expect, events = expect === 'allow' ? 'every' : 'some' } = test
  if (judged.length === 0) {
    const named = [test.only && `of ${test.only}`, test.at && `at ${test.at}`].filter(Boolean).join(' ')
    return `The recording has no event ${named || 'that a mod could stop'}.`
  }
  const met = judged.filter(sighting => judgeVerdict(test, sighting) === undefined)
  const missed = judged.filter(sighting => judgeVerdict(test, sighting) !== undefined)
  const wanted = { some: met.length || 1, every: judged.length, never: 0 }
  const count = typeof events === 'number' ? events : wanted[events]
  if (met.length === count) return undefined
  const share = typeof events === 'number' ? `exactly ${events}` : { some: 'some', every: 'all', never: 'none' }[events]
  const found = `Expected ${expect} for ${share} of ${judged.length} events, and got it for ${met.length}.`
  if (met.length > count) return found + listOf(met, describeSighting)
  // Those that the mod acted on are the likelier near misses.
  const weight = ({ verdict }: Sighting): number => Math.sign(Object.keys(verdict).length)
  missed.sort((a, b) => weight(b) - weight(a))
  return found + listOf(missed, sighting => judgeVerdict(test, sighting))
}
