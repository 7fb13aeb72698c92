import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { LoadedMod } from '../../../engine/loader/loaded-mod.ts'
import { LAST_ACT, type LoadedStory } from '../../../engine/protocol/story.ts'
import { baselineFolder, type Planned, snapshotsOf, takesOf } from '../plan.ts'

/** The form of a story that its baselines were taken of. Only the whole form has a snapshot named `LAST_ACT`. */
export function asBaselined(mod: LoadedMod, story: LoadedStory): LoadedStory {
  if (!story.shorter) return story
  const stored = (form: LoadedStory): Planned[] =>
    takesOf(mod, form)
      .flatMap(snapshotsOf)
      .filter(({ name }) => existsSync(join(baselineFolder(mod), `${name}.txt`)))
  const shorter = { ...story, ...story.shorter }
  return stored(shorter).length > 0 && !stored(story).some(({ step }) => step === LAST_ACT) ? shorter : story
}
