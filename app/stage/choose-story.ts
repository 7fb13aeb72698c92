import { resolve } from 'node:path'
import type { LoadedMod } from '../../engine/loader/loaded-mod.ts'
import { isFile } from '../../engine/loader/read-text.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import type { LoadedStory, Story } from '../../engine/protocol/story.ts'
import { checkStory } from '../../engine/stories/check-story.ts'
import { loadStories, readStoryFile } from '../../engine/stories/load-stories.ts'
import { didYouMean } from '../../engine/wording/did-you-mean.ts'
import type { Stage } from './stage.ts'

/** A story by its name or its JSON file, or written out in place. Absent, the mod's default story. */
export type StoryChoice = string | Story | undefined

export async function chooseStory(
  { host, measure }: Pick<Stage, 'host' | 'measure'>,
  mod: LoadedMod,
  choice: StoryChoice,
): Promise<LoadedStory> {
  if (typeof choice === 'object') return checkStory({ name: 'story', ...choice }, resolve(mod.root, 'story'))
  const isFileName = choice !== undefined && /\.jsonc?$/i.test(choice) && isFile(choice)
  const stories = isFileName ? await readStoryFile(resolve(choice)) : await loadStories({ host, mod, measure })
  const story = choice === undefined || isFileName ? stories[0] : stories.find(({ name }) => name === choice)
  if (story) return story

  const names = stories.map(({ name }) => name)
  if (choice === undefined || isFileName) {
    throw new Problem('There is no story here', {
      place: { file: choice ?? mod.root },
      fix: 'Write one, or run `modstage init`.',
      exitCode: 2,
    })
  }
  throw new Problem(`"${choice}" is neither a story of ${mod.name} nor a JSON file`, {
    fix: didYouMean(choice, names) ?? `Its stories are: ${names.map(name => `"${name}"`).join(', ')}.`,
    exitCode: 2,
  })
}
