import type { MissingFixture } from '../../engine/protocol/log.ts'
import { mergeWorlds } from '../../engine/protocol/world-fixture.ts'
import { abridged } from '../wire/recorded.ts'

const describeCall = ({ event, summary, nearest }: MissingFixture): string =>
  `$.${event} has no fixture for ${abridged(summary)}.${nearest ? ` The nearest is ${abridged(nearest)}.` : ''}`

/** A line for each call. The last also has the one `world` that would answer them all. */
export function describeUnanswered(calls: MissingFixture[]): string[] {
  const lines = [...new Set(calls.map(describeCall))]
  const world = calls.map(call => call.world).reduceRight((all, each) => mergeWorlds(all, each), {})
  return lines.map((line, index) =>
    index < lines.length - 1 ? line : `${line} Add to the story's world: ${JSON.stringify(world)}`,
  )
}
