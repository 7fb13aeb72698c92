import type { LoadedStory } from '../../../engine/protocol/story.ts'
import type { Setup } from '../../wire/setup.ts'

export const pacesItself = ({ steps = [] }: LoadedStory): boolean => steps.some(step => 'turn' in step)

/** The story as the page's controls and `--transcript` leave it. */
export function stageStory(story: LoadedStory, setup: Setup, transcript = story.transcript): LoadedStory {
  const { mod: _mod, story: _story, theme: _theme, turn, ...settings } = setup
  const staged = { ...story, ...settings, transcript }
  if (setup.device) staged.device = { ...story.device, ...setup.device }
  if (setup.options) staged.options = { ...story.options, ...setup.options }
  if (turn !== undefined && transcript && !pacesItself(story)) staged.steps = [{ turn }, ...(story.steps ?? [])]
  return staged
}
