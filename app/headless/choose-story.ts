import { resolve } from 'node:path'
import type { LoadedMod } from '../../engine/loader/loaded-mod.ts'
import { isFile } from '../../engine/loader/read-text.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import type { LoadedStory, Story } from '../../engine/protocol/story.ts'
import { checkStory } from '../../engine/stories/check-story.ts'
import { loadDefaultStory, loadStories, readStoryFile, writtenStories } from '../../engine/stories/load-stories.ts'
import { didYouMean } from '../../engine/wording/did-you-mean.ts'
import type { Headless } from './open-headless.ts'

/** A story by its name or its JSON file, or written out in place. Absent, the mod's default story. */
export type StoryChoice = string | Story | undefined

export async function chooseStory(
  { host, measure }: Pick<Headless, 'host' | 'measure'>,
  mod: LoadedMod,
  choice: StoryChoice,
): Promise<LoadedStory> {
  if (typeof choice === 'object') return checkStory({ name: 'story', ...choice }, resolve(mod.root, 'story'))
  if (choice === undefined) return loadDefaultStory({ host, mod, measure })
  if (/\.(jsonc?|stories\.\w+)$/i.test(choice) && isFile(choice)) {
    const [first] = await readStoryFile(resolve(choice), { host, root: mod.root })
    if (first) return first
    throw new Problem('This file holds no story', { place: { file: choice }, fix: 'Write one in it.', exitCode: 2 })
  }
  const written = (await writtenStories({ host, mod })).find(({ name }) => name === choice)
  if (written) return written
  const stories = await loadStories({ host, mod, measure })
  const story = stories.find(({ name }) => name === choice)
  if (story) return story
  const names = stories.map(({ name }) => name)
  throw new Problem(`"${choice}" is neither a story of ${mod.name} nor a story file`, {
    fix: didYouMean(choice, names) ?? `Its stories are: ${names.map(name => `"${name}"`).join(', ')}.`,
    exitCode: 2,
  })
}
