import type { Step } from '../../../engine/protocol/step.ts'
import type { LoadedStory } from '../../../engine/protocol/story.ts'
import type { Theme } from '../../../engine/protocol/surface.ts'
import type { Setup, Sizes } from '../../wire/setup.ts'

export type Applied = {
  story: LoadedStory
  theme: Theme
  /** Whether `Setup.turn` can pace the transcript: it cannot when the story does so itself. */
  hasTurns: boolean
  /** The step that the turn slider puts before the story's own. */
  lead: Step[]
}

export const sizesOf = ({ columns, rows, paneColumns }: Sizes): Sizes => ({ columns, rows, paneColumns })

export const ownTheme = ({ themes }: LoadedStory): Theme => themes?.[0] ?? 'dark'

/** The story as the page's controls and `--transcript` leave it. */
export function applySetup(given: LoadedStory, setup: Setup, transcript = given.transcript): Applied {
  const { mod: _mod, story: _story, theme = ownTheme(given), turn, ...settings } = setup
  const set = Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined))
  const story = { ...given, ...set, transcript }
  if (setup.device) story.device = { ...given.device, ...setup.device }
  if (setup.options) story.options = { ...given.options, ...setup.options }
  const hasTurns = transcript !== undefined && !given.steps?.some(step => 'turn' in step)
  return { story, theme, hasTurns, lead: hasTurns && turn !== undefined ? [{ turn }] : [] }
}
