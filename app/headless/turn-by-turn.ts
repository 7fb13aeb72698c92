import type { LoadedStory } from '../../engine/protocol/story.ts'
import { parseStep } from '../../engine/steps/kinds.ts'
import { openPlayer, type PlayerOptions } from '../../engine/steps/player.ts'

/** The turns before these come all in the first step. */
const MOST_TURNS = 8

/** The same story, with its conversation as steps that can be watched. Otherwise that is over before the first frame. */
export async function turnByTurn(options: PlayerOptions): Promise<LoadedStory> {
  const { story } = options
  const { steps = [] } = story
  if (story.transcript === undefined || steps.some(step => parseStep(step).kind === 'turn')) return story
  const unplayed = await openPlayer({ ...options, story: { ...story, steps: [{ turn: 0 }] }, onLog: undefined })
  const { turns } = await unplayed.inspect().finally(unplayed.close)
  const length = Math.min(turns, MOST_TURNS)
  return {
    ...story,
    steps: [...Array.from({ length }, (_, index) => ({ turn: turns - length + index + 1 })), ...steps],
  }
}
