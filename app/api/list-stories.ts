import { resolve } from 'node:path'
import { loadMod } from '../../engine/loader/load-mod.ts'
import type { LoadedStory } from '../../engine/protocol/story.ts'
import { loadStories } from '../../engine/stories/load-stories.ts'
import { openHeadless } from '../headless/open-headless.ts'

/** The written stories of the mod in this folder, or else the ones that modstage finds. The default one is first. */
export async function listStories(folder: string): Promise<LoadedStory[]> {
  const { host, measure, close } = openHeadless()
  try {
    return await loadStories({ host, measure, mod: await loadMod(resolve(folder)) })
  } finally {
    await close()
  }
}
