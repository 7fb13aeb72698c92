import { join } from 'node:path'
import { raises } from '../../engine/catalog/sites.ts'
import { type LoadedMod, setsTheme } from '../../engine/loader/loaded-mod.ts'
import { playsOn } from '../../engine/protocol/step.ts'
import type { LoadedStory } from '../../engine/protocol/story.ts'
import { type Surface, SURFACES, type Theme, THEMES } from '../../engine/protocol/surface.ts'
import { safeName } from '../../engine/wording/safe-name.ts'
import type { Shard } from './snap-contract.ts'

/** One playing of a story. */
export type Take = { mod: LoadedMod; story: LoadedStory; surface: Surface; theme: Theme }

/** One snapshot of a take, made once `afterSteps` steps have been played. The story's end has no `step` name. */
export type Planned = {
  id: string
  step?: string
  afterSteps: number
  /** The baseline's path in its mod's store, less the extension. */
  name: string
}

/** A theme has a light and a dark half, and either can break. A mod that opens a pane has stories about other things. */
const defaultThemes = (mod: LoadedMod, surface: Surface): readonly Theme[] =>
  setsTheme(mod) && !mod.uses?.calls?.includes('ui.open') && raises(surface, 'Backdrop') ? THEMES : ['dark']

export const takesOf = (mod: LoadedMod, story: LoadedStory): Take[] =>
  [...new Set(story.surfaces ?? SURFACES)].flatMap(surface =>
    [...new Set(story.themes ?? defaultThemes(mod, surface))].map(theme => ({ mod, story, surface, theme })),
  )

/** Known without playing the story, which is how obsolete baselines are told from those of a story that failed. */
export function snapshotsOf({ mod, story, surface, theme }: Take): Planned[] {
  const steps = story.steps ?? []
  const moments: Pick<Planned, 'step' | 'afterSteps'>[] = steps.flatMap((step, index) =>
    'snapshot' in step && playsOn(step, surface) ? { step: step.snapshot, afterSteps: index + 1 } : [],
  )
  if (moments.at(-1)?.afterSteps !== steps.length) moments.push({ afterSteps: steps.length })
  return moments.map(({ step, afterSteps }) => ({
    id: [mod.name, story.name, step, surface, theme].filter(part => part !== undefined).join(' > '),
    step,
    afterSteps,
    name: join(safeName(story.name), `${step === undefined ? '' : `${safeName(step)}.`}${surface}.${theme}`),
  }))
}

/** Consecutive takes, so that each shard gets every surface and about the same time. */
export function shardOf(takes: Take[], { index, count }: Shard): Take[] {
  const edge = (shard: number): number => Math.ceil((takes.length * shard) / count)
  return takes.slice(edge(index - 1), edge(index))
}
