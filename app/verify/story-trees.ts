import type { LoadedMod } from '../../engine/loader/loaded-mod.ts'
import type { Frame, SiteFrame } from '../../engine/protocol/frame.ts'
import type { LogEntry } from '../../engine/protocol/log.ts'
import type { Surface } from '../../engine/protocol/surface.ts'
import { playStory } from '../../engine/session/play-story.ts'
import { loadStories } from '../../engine/stories/load-stories.ts'
import { takesOf } from '../snapshots/plan.ts'
import type { Stage } from '../stage/stage.ts'

/** A tree that a story drew, with the place where it was first seen. */
export type StoryTree = { subject: string; tree: unknown; site: SiteFrame; frame: Frame }

/** Plays every story, and gives each tree that the mod drew at any step, once for each site, size and theme. */
export async function storyTrees(
  stage: Stage,
  mod: LoadedMod,
  surfaces: readonly Surface[],
  onLog: (entry: LogEntry) => void,
): Promise<StoryTree[]> {
  const { host, measure } = stage
  const takes = (await loadStories({ host, mod, measure })).flatMap(story => takesOf(mod, story))
  const found = new Map<string, StoryTree>()
  for (const take of takes.filter(({ surface }) => surfaces.includes(surface))) {
    let steps = 0
    for await (const { step, outcome } of playStory({ ...take, host, measure, onLog })) {
      if (step) steps++
      const { frame } = outcome
      for (const site of frame.sites) {
        const tree = site.plugins.length > 0 ? site.tree : undefined
        if (tree === undefined) continue
        const { surface, theme } = frame
        // A control's handle is new at every redraw.
        const drawing = JSON.stringify(tree, (name, value: unknown) => (name === 'press' ? true : value))
        const key = [surface, theme, site.component, site.body.columns, frame.device.hyperlinks, drawing].join()
        const subject = [take.story.name, steps === 0 ? 'start' : `step ${steps}`, surface, theme, site.component].join(
          ' > ',
        )
        if (!found.has(key)) found.set(key, { subject, tree, site, frame })
      }
    }
  }
  return [...found.values()]
}
