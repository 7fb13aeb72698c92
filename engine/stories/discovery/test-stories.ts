import { type ListedMount, listTestMounts } from '../../host/test-mounts.ts'
import type { Step } from '../../protocol/step.ts'
import { type LoadedStory } from '../../protocol/story.ts'
import { type Surface, SURFACES } from '../../protocol/surface.ts'
import { SITES } from '../../catalog/sites.ts'
import { asNumber } from '../../transcript/fields.ts'
import { actOut } from './act-out.ts'
import { asStoryActs, hasRareAct, isOnClient, type MountStep, ownProps, type TestAct } from './test-acts.ts'
import { type StorySource, tryStory } from './trial.ts'

/** A test that sweeps a hundred widths in a loop is not a hundred stories. */
const MAX_STORIES_PER_TEST = 6
const WIDTHS = { least: 20, most: 300 }

/** The kit makes up an id for a mount that names none. */
const idOf = ({ requestId }: ListedMount): string | undefined => (/^mount-\d+$/.test(requestId) ? undefined : requestId)

type Group = { mount: ListedMount; surfaces: Surface[]; ordinal: number }

/** A test that mounts the same thing on one surface after another is one story, for all of them. */
function groupBySurface(mounts: ListedMount[]): Group[] {
  const groups: Group[] = []
  const essence = (mount: ListedMount): string => JSON.stringify([mount.component, idOf(mount), mount.props])
  for (const mount of mounts) {
    const siblings = groups.filter(
      ({ mount: { test } }) => test.file === mount.test.file && test.name === mount.test.name,
    )
    const twin = siblings.find(
      group => !group.surfaces.includes(mount.surface) && essence(group.mount) === essence(mount),
    )
    // A Client's cells lie elsewhere on each surface.
    const isShared = twin && ![twin.mount, mount].some(({ acts }) => acts.some(isOnClient))
    if (isShared) twin.surfaces.push(mount.surface)
    else if (siblings.length < MAX_STORIES_PER_TEST)
      groups.push({ mount, surfaces: [mount.surface], ordinal: siblings.length + 1 })
  }
  return groups
}

const mountStep = (mount: ListedMount): MountStep => ({
  mount: mount.component,
  requestId: idOf(mount),
  props: ownProps(mount.props),
})

const needsControl = (act: TestAct): boolean => !('mount' in act || 'redraw' in act || 'window' in act)

/** The story up to its first act. */
function toStory({ mount, surfaces, ordinal }: Group, acts: TestAct[]): LoadedStory {
  const { component, test, options } = mount
  const width = asNumber(mount.props.bodyColumns) ?? mount.viewport?.columns
  const columns = width && Math.min(Math.max(Math.round(width), WIDTHS.least), WIDTHS.most)
  const acted = acts.length > 0 ? [{ snapshot: 'mounted' }] : []
  const steps: Step[] = [mountStep(mount), ...acted]
  // Only the surfaces that the test acted on are known to have its controls.
  const shownOn = acts.some(needsControl)
    ? SURFACES.filter(surface => surfaces.includes(surface))
    : [...SITES[component].surfaces]
  return {
    name: `test: ${test.name}${ordinal > 1 ? ` (${ordinal})` : ''}`,
    origin: 'test',
    file: test.file,
    test,
    site: component,
    ...(shownOn.length < SURFACES.length && { surfaces: shownOn }),
    ...(columns && (component === 'Pane' ? { paneColumns: columns } : { columns })),
    ...(options && { options }),
    steps,
  }
}

async function playGroup(source: StorySource, group: Group): Promise<LoadedStory> {
  const { mount } = group
  const acts = asStoryActs(mount.acts, mountStep(mount))
  const mounted = toStory(group, acts)
  const story = acts.length === 0 ? mounted : await actOut(source, mounted, acts, mount.surface)
  // Users' baselines are stored under this name.
  return hasRareAct(acts) ? { ...story, steps: [...(story.steps ?? []), { snapshot: 'acted' }] } : story
}

/** A test that passes may mean its mount to be refused. In one that fails, the mod's fault must not end the story. */
async function isFaulty(source: StorySource, mount: ListedMount): Promise<boolean> {
  if (mount.hasPassed) return false
  const story = toStory({ mount, surfaces: [mount.surface], ordinal: 1 }, [])
  return (await tryStory(source, story, mount.surface)).faults.length > 0
}

/** A story for each `$.ui.mount` that draws, or fails to, in the mod's own tests. */
export async function testStories(source: StorySource): Promise<LoadedStory[]> {
  const mounts: ListedMount[] = []
  for (const mount of await listTestMounts(source)) {
    if (mount.isDrawn || (await isFaulty(source, mount))) mounts.push(mount)
    else source.onPassedOver?.(`test: ${mount.test.name}`, `its ${mount.component} draws nothing`)
  }
  const stories = new Map<string, LoadedStory>()
  for (const group of groupBySurface(mounts)) {
    const story = await playGroup(source, group)
    let name = story.name
    for (let count = 2; stories.has(name); count++) name = `${story.name} #${count}`
    stories.set(name, { ...story, name })
  }
  return [...stories.values()]
}
