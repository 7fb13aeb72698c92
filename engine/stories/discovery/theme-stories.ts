import type { LoadedStory } from '../../protocol/story.ts'
import { THEMES } from '../../protocol/surface.ts'
import { SITES } from '../../catalog/sites.ts'
import { setsTheme } from '../../loader/loaded-mod.ts'
import { cluesOf } from './clues.ts'
import { commandLines } from './command-lines.ts'
import { argumentsFor } from './guesses.ts'
import { type StorySource, type Trial, tryStory } from './trial.ts'

const MAX_COMMAND_LINES = 24

const lookOf = ({ modTheme, sites }: Trial): string =>
  JSON.stringify([modTheme, sites.find(({ component }) => component === 'Backdrop')?.tree])

/**
 * The theme that a mod sets as it starts, and each other that one of its commands sets. They have no conversation, so
 * the window shows the sample that is made for judging a theme. `isDefaultOnly` stops at the first.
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
  for (const command of lines.slice(0, MAX_COMMAND_LINES)) {
    if ((isDefaultOnly && kept.length > 0) || start.faults.some(({ kind }) => kind === 'stopped')) break
    const trial = await tryStory(
      source,
      { name: `theme after /${command}`, ...shared, steps: [{ command }] },
      'desktop',
    )
    if (trial.modTheme && kept.every(other => lookOf(other) !== lookOf(trial))) kept.push(trial)
  }
  return kept.map(({ story }) => story)
}
