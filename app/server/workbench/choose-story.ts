import { isDeepStrictEqual } from 'node:util'
import type { LoadedStory } from '../../../engine/protocol/story.ts'
import { didYouMean } from '../../../engine/wording/did-you-mean.ts'
import type { ShownStory } from '../project.ts'

/** `isAnother`: it is not the story that was wanted, so the person's actions do not belong to it. */
export type Choice = { story: LoadedStory; isAnother?: boolean; notice?: string }

type Wish = {
  name?: string
  /** The story on show, or the one that the actions were done in. */
  shown?: ShownStory
  hasActions: boolean
}

/** A story that is new to the list, and differs from the one on show only in its name and its file. */
function renamed({ story, among }: ShownStory, stories: LoadedStory[]): LoadedStory | undefined {
  const content = ({ name: _name, file: _file, ...rest }: LoadedStory): unknown => rest
  return stories.find(
    each => !among.some(({ name }) => name === each.name) && isDeepStrictEqual(content(each), content(story)),
  )
}

/** Which of a mod's stories to show. There is always one. */
export function chooseStory(stories: LoadedStory[], { name, shown, hasActions }: Wish): Choice {
  const first = stories[0] as LoadedStory
  const named = name === undefined ? first : stories.find(story => story.name === name)
  if (named) return { story: named }

  const same = shown && renamed(shown, stories)
  if (same) return { story: same }
  if (shown && shown.story.origin !== 'written') {
    // Stories are found by running the mod, so a mistake in it can hide the very one that shows the mistake.
    const isWorthKeeping = hasActions || (!shown.story.advice && Boolean(shown.story.steps?.length))
    return isWorthKeeping ? { story: shown.story } : { story: first, isAnother: true }
  }
  const hint = didYouMean(
    name ?? '',
    stories.map(story => story.name),
  )
  const notice = `There is no story "${name}", so this is "${first.name}". ${hint ?? ''}`.trim()
  return { story: first, isAnother: true, notice }
}
