import { type ListedMount, listTestMounts } from '../../host/test-mounts.ts'
import type { LoadedStory, Step } from '../../protocol/story.ts'
import { type Surface, SURFACES } from '../../protocol/surface.ts'
import { SITES } from '../../sites/catalog/sites.ts'
import { asNumber } from '../../transcript/fields.ts'
import { actOut, isOnClient } from './act-out.ts'
import type { StorySource } from './trial.ts'

/** A test that sweeps a hundred widths in a loop is not a hundred stories. */
const MAX_STORIES_PER_TEST = 6
const WIDTHS = { least: 20, most: 300 }
/** A test has to invent these. In a story, each surface works out its own. */
const LAID_OUT_PROPS =
  /^(bodyColumns|placement|scroll|view|maxRows|maxColumns|columns|rows|isFocused|isCollapsed|onScreen)$/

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

function toStory({ mount, surfaces, ordinal }: Group): LoadedStory {
  const { component, test, options, acts } = mount
  const props = Object.fromEntries(Object.entries(mount.props).filter(([name]) => !LAID_OUT_PROPS.test(name)))
  const width = asNumber(mount.props.bodyColumns) ?? mount.viewport?.columns
  const columns = width && Math.min(Math.max(Math.round(width), WIDTHS.least), WIDTHS.most)
  const acted = acts.length > 0 ? [{ snapshot: 'mounted' }] : []
  const steps: Step[] = [{ mount: component, requestId: idOf(mount), props }, ...acted]
  // Only the surfaces that the test acted on are known to have its controls.
  const shownOn =
    acts.length > 0 ? SURFACES.filter(surface => surfaces.includes(surface)) : [...SITES[component].surfaces]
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

/** A story for each `$.ui.mount` that draws in the mod's own tests. */
export async function testStories(source: StorySource): Promise<LoadedStory[]> {
  const mounts = (await listTestMounts(source)).filter(({ isDrawn }) => isDrawn)
  const stories = new Map<string, LoadedStory>()
  for (const group of groupBySurface(mounts)) {
    const drafted = toStory(group)
    const { acts, surface } = group.mount
    const story = acts.length > 0 ? await actOut(source, drafted, acts, surface) : drafted
    let name = story.name
    for (let count = 2; stories.has(name); count++) name = `${story.name} #${count}`
    stories.set(name, { ...story, name })
  }
  return [...stories.values()]
}
