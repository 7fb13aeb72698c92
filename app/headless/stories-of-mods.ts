import { loadMod } from '../../engine/loader/load-mod.ts'
import type { LoadedMod } from '../../engine/loader/loaded-mod.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import type { LoadedStory } from '../../engine/protocol/story.ts'
import { loadStories } from '../../engine/stories/load-stories.ts'
import { openHeadless } from './open-headless.ts'

export type ModStories = { mod: LoadedMod; stories: LoadedStory[] }

/** The stories of the mod in each folder, or why they cannot be read. */
export async function storiesOfMods(folders: string[]): Promise<(ModStories | Problem)[]> {
  const { host, measure, close } = openHeadless()
  const listed: (ModStories | Problem)[] = []
  try {
    for (const folder of folders) {
      try {
        const mod = await loadMod(folder)
        listed.push({ mod, stories: await loadStories({ host, measure, mod }) })
      } catch (error) {
        if (!(error instanceof Problem)) throw error
        listed.push(error)
      }
    }
    return listed
  } finally {
    await close()
  }
}
