import type { LoadedMod } from '../../engine/loader/loaded-mod.ts'
import type { Frame, SiteFrame } from '../../engine/protocol/frame.ts'
import type { LogEntry, RefusedTree } from '../../engine/protocol/log.ts'
import type { Surface } from '../../engine/protocol/surface.ts'
import { playStory } from '../../engine/steps/player.ts'
import { loadStories } from '../../engine/stories/load-stories.ts'
import { type Take, takesOf } from '../snapshots/plan.ts'
import type { Headless } from '../headless/open-headless.ts'
import type { KitCase } from './claude/real-kit.ts'

/** A tree that a hook returned, with the place in a story where it was first seen. A refused one has no `site`. */
export type StoryTree = KitCase & { subject: string; frame: Frame; site?: SiteFrame }

type OnLog = (entry: LogEntry) => void

async function* treesOfTake({ host, measure }: Headless, take: Take, onLog: OnLog): AsyncGenerator<StoryTree> {
  const { story, surface, theme } = take
  const refused: RefusedTree[] = []
  const listen: OnLog = entry => void (entry.type === 'refused-tree' ? refused.push(entry) : onLog(entry))
  for await (const { count, outcome } of playStory({ ...take, host, measure, isTraced: true, onLog: listen })) {
    const { frame } = outcome
    const moment = count > 0 ? `step ${count}` : 'start'
    const drawn = frame.sites.filter(site => site.plugins.length > 0 && site.tree).map(site => ({ ...site, site }))
    for (const { component, props, tree, ...rest } of [...refused.splice(0), ...drawn]) {
      const subject = [story.name, moment, surface, theme, component].join(' > ')
      yield { subject, surface, component, props, tree, frame, site: 'site' in rest ? rest.site : undefined }
    }
  }
}

/** Plays every story, and gives each tree that the mod returned at any step, once for each site, size and theme. */
export async function storyTrees(
  headless: Headless,
  mod: LoadedMod,
  surfaces: readonly Surface[],
  onLog: OnLog,
): Promise<StoryTree[]> {
  const stories = await loadStories({ host: headless.host, mod, measure: headless.measure })
  const takes = stories.flatMap(story => takesOf(mod, story)).filter(({ surface }) => surfaces.includes(surface))
  const found = new Map<string, StoryTree>()
  for (const take of takes) {
    for await (const entry of treesOfTake(headless, take, onLog)) {
      const { surface, component, tree, frame, site } = entry
      // A control's handle is new at every redraw.
      const drawing = JSON.stringify(tree ?? null, (name, value: unknown) => (name === 'press' ? true : value))
      const key = [surface, frame.theme, component, site?.body.columns, frame.device.hyperlinks, drawing].join()
      // Claude Code gets the tree as JSON, so we judge the same.
      if (!found.has(key)) found.set(key, { ...entry, tree: JSON.parse(drawing) })
    }
  }
  return [...found.values()]
}
