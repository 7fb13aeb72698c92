import type { MissingFixture } from '../../engine/protocol/log.ts'

export const describeUnanswered = ({ event, summary, world, nearest }: MissingFixture): string =>
  `$.${event} has no fixture for ${summary}.${nearest ? ` The nearest is ${nearest}.` : ''} Add to the story's world: ${JSON.stringify(world)}`
