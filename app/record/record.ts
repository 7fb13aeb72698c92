import type { LoadedMod } from '../../engine/loader/loaded-mod.ts'
import type { Frame } from '../../engine/protocol/frame.ts'
import type { Grants } from '../../engine/protocol/grants.ts'
import { isSameDrawing } from '../../engine/protocol/same-drawing.ts'
import type { Story } from '../../engine/protocol/story.ts'
import { type Surface, SURFACES } from '../../engine/protocol/surface.ts'
import { type PlayerOptions, playStory } from '../../engine/steps/player.ts'
import { formatStory } from '../../engine/stories/format-story.ts'
import { realityOf } from '../../engine/world/reality.ts'
import { realAnswers } from '../../engine/world/real/real-answers.ts'
import type { Recorded } from '../wire/recorded.ts'
import { Censor } from './censor.ts'

/** A story as it was played, the one that it was made from, and where it ended on each surface. */
export type Played = {
  mod: LoadedMod
  story: Story
  base: Story
  grants: Grants
  frames: Map<Surface, Frame | undefined>
}

export type Recording = Pick<Recorded, 'redacted' | 'differs'> & { story: Story }

/** What the person sees of a frame, but for what lies under the pointer. */
const sightOf = (frame: Frame | undefined): unknown =>
  frame && [
    frame.sites.map(({ id, tree, body, view }) => [id, tree, body, view.offset, view.fields, view.ring]),
    [frame.toasts, frame.status, frame.question, frame.prompt, frame.isBandCollapsed],
  ]

export async function lastFrame(options: PlayerOptions): Promise<Frame | undefined> {
  let last: Frame | undefined
  for await (const { outcome } of playStory(options)) last = outcome.frame
  return last
}

/** The story with what its grants really answered, redacted, and then played as `snap` would: with no grant. */
export async function record(
  { mod, story: played, base, grants, frames }: Played,
  file: string,
  stage: Omit<PlayerOptions, 'mod' | 'story' | 'surface' | 'grants'>,
): Promise<Recording> {
  const reality = realityOf(grants)
  const censor = new Censor(mod, played, reality)
  const story = censor.story(played, base)
  // A story that has a recording was played from it, whatever was granted.
  const answers = played.world?.recorded ? undefined : realAnswers(grants, reality)
  if (answers) story.world = { ...story.world, recorded: censor.answers(answers) }
  const redacted = censor.report()
  const { loaded } = formatStory(story, file)
  const differs = (story.surfaces ?? SURFACES).map(async surface => {
    const [again, first] = [
      sightOf(await lastFrame({ ...stage, mod, story: loaded, surface })),
      sightOf(frames.get(surface)),
    ]
    return isSameDrawing(again, first) || isSameDrawing(censor.drawing(again), censor.drawing(first)) ? [] : [surface]
  })
  return { story, redacted, differs: (await Promise.all(differs)).flat() }
}
