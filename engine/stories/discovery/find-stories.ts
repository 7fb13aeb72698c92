import type { LoadedStory } from '../../protocol/story.ts'
import { adviseOn } from './advice.ts'
import { Exploration } from './explore.ts'
import { keptTrials, whyPassedOver } from './kept-trials.ts'
import { testStories } from './test-stories.ts'
import { byMostShown, isBorrowed, isSound, type StorySource, type Trial, tryStory } from './trial.ts'

/** Of the stories from a mod's tests, this many are played to choose a default. */
const MAX_TEST_TRIALS = 24

/** The terminal draws most mods. One that it does not may be for the graphical surfaces alone. */
async function explore(source: StorySource, isDefaultOnly = false): Promise<Exploration> {
  const terminal = await new Exploration(source, 'terminal').run(isDefaultOnly)
  if (terminal.kept.length > 0 || !terminal.mayDraw) return terminal
  const desktop = await new Exploration(source, 'desktop').run(isDefaultOnly)
  return desktop.kept.length > 0 ? desktop : terminal
}

async function bestOfTests(source: StorySource, stories: LoadedStory[]): Promise<Trial | undefined> {
  const trials: Trial[] = []
  for (const story of stories.slice(0, MAX_TEST_TRIALS))
    trials.push(await tryStory(source, story, story.surfaces?.[0] ?? 'terminal'))
  return trials.filter(isSound).sort(byMostShown)[0]
}

/** The default story of a mod that drew nothing. One that neither prints nor tries to draw has no interface. */
function undrawnStory({ mod }: StorySource, found: Exploration): LoadedStory {
  const [spoken] = keptTrials(found)
  const { story, registrations } = spoken ?? (found.tried[0] as Trial)
  const triesToDraw = registrations.some(({ plugin, pattern }) => plugin === mod.name && pattern === 'ui.render')
  return { ...story, ...(!spoken && !triesToDraw && { expect: { blank: true } }), advice: adviseOn(mod, found.tried) }
}

/** The story that shows the most of the mod. A test's takes the place of one that lacks its data. */
async function chooseDefault(
  source: StorySource,
  found: Exploration,
  fromTests: () => Promise<LoadedStory[]>,
): Promise<LoadedStory> {
  const [best] = found.kept.filter(trial => !isBorrowed(trial, source.mod)).sort(byMostShown)
  if (best && (isSound(best) || best.faults.length > 0)) return best.story
  const fallback = (await bestOfTests(source, await fromTests())) ?? best ?? found.best
  return fallback?.story ?? undrawnStory(source, found)
}

export async function findDefaultStory(source: StorySource): Promise<LoadedStory> {
  return chooseDefault(source, await explore(source, true), () => testStories(source))
}

/** The stories that running a mod shows, the default first. Nothing is granted to the mod on the way. */
export async function findStories(source: StorySource): Promise<LoadedStory[]> {
  const found = await explore(source)
  const fromTests = found.isStopped ? [] : await testStories(source)
  const first = await chooseDefault(source, found, async () => fromTests)
  const others = [...keptTrials(found).map(({ story }) => story), ...fromTests]
  // A playing that fails takes the place of another of its name.
  const stories = [first.advice ? first : (others.find(({ name }) => name === first.name) ?? first)]
  stories.push(...others.filter(({ name }) => name !== first.name))
  for (const trial of found.tried) {
    if (stories.every(({ name }) => name !== trial.story.name))
      source.onPassedOver?.(trial.story.name, whyPassedOver(trial, found.kept))
  }
  return stories
}
