import type { Fault } from '../../engine/protocol/fault.ts'
import { SURFACES, THEMES } from '../../engine/protocol/surface.ts'
import { describeStep } from '../../engine/steps/kinds.ts'
import { type PlayerOptions, playStory } from '../../engine/steps/player.ts'
import { turnByTurn } from '../headless/turn-by-turn.ts'
import type { RecordedFrame, RecordedStory } from '../wire/recording.ts'
import { onlyDrawn } from './only-drawn.ts'

const isUnshown = ({ event }: Fault): boolean => event !== 'ui.render'

async function recordTake(options: PlayerOptions): Promise<RecordedFrame[]> {
  const frames: RecordedFrame[] = []
  for await (const { outcome, count, missed } of playStory({ ...options, missed: 'skip' })) {
    const warning =
      outcome.faults.findLast(isUnshown)?.message ??
      (missed ? `Step ${count} cannot be played here. ${missed.message}` : frames.at(-1)?.warning)
    frames.push({ frame: onlyDrawn(outcome.frame), warning })
  }
  return frames
}

/** One value for each key, made in turn: a granted effect must have ended before the next take asks for its result. */
async function forEach<Key extends string, Value>(
  keys: readonly Key[],
  make: (key: Key) => Promise<Value>,
): Promise<Record<Key, Value>> {
  const values = {} as Record<Key, Value>
  for (const key of keys) values[key] = await make(key)
  return values
}

/** Plays a story on every surface and in both themes, as the previewer can, whichever of them it names. */
export async function recordStory(cast: Omit<PlayerOptions, 'surface' | 'theme'>): Promise<RecordedStory> {
  const ownTheme = cast.story.themes?.[0] ?? 'dark'
  const story = await turnByTurn({ ...cast, surface: 'terminal', theme: ownTheme })
  const { name, origin, advice, steps = [] } = story
  const takes = await forEach(THEMES, theme =>
    forEach(SURFACES, surface => recordTake({ ...cast, story, surface, theme })),
  )
  return { name, origin, advice, steps: steps.map(describeStep), ownTheme, takes }
}
