import type { LoadedStory } from '../../protocol/story.ts'
import { SURFACES } from '../../protocol/surface.ts'
import { adviseOn } from './advice.ts'
import { keptTrials, whyPassedOver } from './kept-trials.ts'
import { byRealContent, contentIn, hasContent, isSound } from './ranking.ts'
import { type Findings, search } from './search.ts'
import { testStories } from './test-stories.ts'
import { showsTheme, themeStories } from './theme-stories.ts'
import { inCells, type StorySource, type Trial, tryStory } from './trial.ts'

/** Of the stories from a mod's tests, this many are played to choose a default. */
const MAX_TEST_TRIALS = 24

/** A trial as a story. One that works a control is kept to the surfaces that have that control. */
async function storyOf(source: StorySource, { story, surface }: Trial): Promise<LoadedStory> {
  if (story.origin !== 'found') return story
  const drawsOn = surface === 'terminal' && (await showsTheme(source, story)) ? 'desktop' : surface
  const found = drawsOn === 'terminal' || story.surfaces ? story : { ...story, drawsOn }
  const { steps = [] } = story
  if (!steps.some(step => ['press', 'select', 'answer', 'text'].some(field => field in step))) return found
  const able = await Promise.all(
    SURFACES.map(
      async other =>
        other === surface || (await tryStory(inCells(source), story, other)).story.steps?.length === steps.length,
    ),
  )
  return able.every(Boolean) ? found : { ...found, surfaces: SURFACES.filter((_, index) => able[index]) }
}

async function bestOfTests(source: StorySource, stories: LoadedStory[]): Promise<Trial | undefined> {
  const trials: Trial[] = []
  for (const story of stories.slice(0, MAX_TEST_TRIALS))
    trials.push(await tryStory(source, story, story.surfaces?.[0] ?? 'terminal'))
  return trials.filter(isSound).sort(byRealContent)[0]
}

/** The default story of a mod that drew nothing. One that neither prints nor tries to draw has no interface. */
function undrawnStory({ mod }: StorySource, found: Findings): LoadedStory {
  const [spoken] = keptTrials(found)
  const waiting = found.tried.find(({ missing }) => missing.some(({ recordWith }) => recordWith))
  const { story, registrations } = spoken ?? waiting ?? (found.tried[0] as Trial)
  const triesToDraw = registrations.some(({ plugin, pattern }) => plugin === mod.name && pattern === 'ui.render')
  return { ...story, ...(!spoken && !triesToDraw && { expect: { blank: true } }), advice: adviseOn(mod, found.tried) }
}

/** The trial that shows the mod best. A test's takes the place of one that lacks its data. */
async function chooseDefault(
  source: StorySource,
  { best, explored }: Findings,
  fromTests: () => Promise<LoadedStory[]>,
): Promise<Trial | undefined> {
  if (best && (best.faults.length > 0 || (isSound(best) && hasContent(contentIn(best))))) return best
  const tested = await bestOfTests(source, await fromTests())
  const isBetter = tested && (!best || !isSound(best) || hasContent(contentIn(tested)))
  return (isBetter ? tested : best) ?? explored.toSorted(byRealContent)[0]
}

/** Otherwise a theme's own story shows it better, with no conversation in the way. */
const drawsBesidesScene = (trial: Trial | undefined): boolean =>
  trial?.sites.some(({ component }) => component !== 'Backdrop') ?? false

export async function findDefaultStory(source: StorySource): Promise<LoadedStory> {
  const found = await search(source, true)
  const chosen = await chooseDefault(source, found, () => testStories(source))
  const [themed] = drawsBesidesScene(chosen) ? [] : await themeStories(source, true)
  return themed ?? (chosen ? storyOf(source, chosen) : undrawnStory(source, found))
}

/** The stories that running a mod shows, the default first. Nothing is granted to the mod on the way. */
export async function findStories(source: StorySource): Promise<LoadedStory[]> {
  const found = await search(source)
  const fromTests = found.isStopped ? [] : await testStories(source)
  const chosen = await chooseDefault(source, found, async () => fromTests)
  const kept = keptTrials(found)
  // A playing that fails takes the place of another of its name.
  const failed = kept.find(({ story, faults }) => story.name === chosen?.story.name && faults.length > 0)
  const themed = found.isStopped ? [] : await themeStories(source)
  const plain = chosen ? await storyOf(source, failed ?? chosen) : undrawnStory(source, found)
  const first = (drawsBesidesScene(chosen) ? undefined : themed[0]) ?? plain
  const stories = [first]
  for (const trial of kept) if (trial.story.name !== first.name) stories.push(await storyOf(source, trial))
  stories.push(...[...themed, ...fromTests].filter(({ name }) => name !== first.name))
  for (const trial of found.tried) {
    if (stories.every(({ name }) => name !== trial.story.name))
      source.onPassedOver?.(trial.story.name, whyPassedOver(trial, kept))
  }
  return stories
}
