import { type LoadedStory, SAMPLE_TRANSCRIPT } from '../../protocol/story.ts'
import { THEMES } from '../../protocol/surface.ts'
import { SITES } from '../../catalog/sites.ts'
import { setsTheme } from '../../loader/loaded-mod.ts'
import { strainedUsage } from '../../world/sample/conversation.ts'
import { cluesOf } from './clues.ts'
import { commandLines } from './command-lines.ts'
import { argumentsFor } from './guesses.ts'
import { bash } from './sample-calls.ts'
import { inCells, type StorySource, type Trial, tryStory } from './trial.ts'
import type { Attempt } from './trials.ts'

const MAX_COMMAND_LINES = 24

/** Many scenes move only while Claude works, or are a gauge that is empty at the start. */
const MOMENTS: Attempt[] = [
  {
    name: 'theme during a turn',
    steps: [{ prompt: 'Run the build', calls: [bash('npm run build')], pause: 'running' }, { advance: 2000 }],
  },
  { name: 'theme near the limits', transcript: SAMPLE_TRANSCRIPT, world: { usage: strainedUsage() } },
]

const lookOf = ({ modTheme, sites }: Trial): string =>
  JSON.stringify([modTheme, sites.find(({ component }) => component === 'Backdrop')?.tree])

/** A shader eases to new values, so the instant after a command would still show the old ones. */
function eased(trial: Trial): Trial {
  const { steps = [] } = trial.story
  const hasShader = trial.sites.some(({ tree }) => typeof tree === 'object' && tree?.type === 'Shader')
  const isSudden = hasShader && steps.some(step => 'command' in step)
  return isSudden ? { ...trial, story: { ...trial.story, steps: [...steps, { advance: 500 }] } } : trial
}

/** Whether a theme stands at the story's end. The terminal, where stories are found, would not show it. */
export const showsTheme = async (source: StorySource, story: LoadedStory): Promise<boolean> =>
  setsTheme(source.mod) && (await tryStory(inCells(source), story, 'desktop')).modTheme !== undefined

/**
 * The theme that a mod sets as it starts, and each other look that a command, a running turn or a full context gives it.
 * Most have no transcript, so the window shows the sample that is made for judging a theme. `isDefaultOnly` stops at the
 * first.
 */
export async function themeStories(source: StorySource, isDefaultOnly = false): Promise<LoadedStory[]> {
  if (!setsTheme(source.mod)) return []
  const shared = { origin: 'found' as const, surfaces: [...SITES.Backdrop.surfaces], themes: [...THEMES] }
  const start = await tryStory(source, { name: 'theme', ...shared }, 'desktop')
  const kept = start.modTheme ? [start] : []
  const lines = start.commands.flatMap(command => {
    const given = new Set([...argumentsFor(command.argumentHint), ...commandLines(command, cluesOf(source.mod), [])])
    return [command.name, ...[...given].map(args => `${command.name} ${args}`)]
  })
  const attempts: Attempt[] = [
    ...lines.slice(0, MAX_COMMAND_LINES).map(command => ({ name: `theme after /${command}`, steps: [{ command }] })),
    ...MOMENTS,
  ]
  for (const attempt of attempts) {
    if ((isDefaultOnly && kept.length > 0) || start.faults.some(({ kind }) => kind === 'stopped')) break
    const trial = await tryStory(source, { ...attempt, ...shared }, 'desktop')
    if (trial.modTheme && kept.every(other => lookOf(other) !== lookOf(trial))) kept.push(eased(trial))
  }
  return kept.map(({ story }) => story)
}
