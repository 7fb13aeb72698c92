import type { Seat, SiteId } from '../../engine/protocol/frame.ts'
import type { NodePath } from '../../engine/protocol/node-path.ts'
import type { SourcePlace } from '../../engine/protocol/problem.ts'
import type { Step } from '../../engine/protocol/step.ts'
import type { Story } from '../../engine/protocol/story.ts'
import type { Surface, Theme } from '../../engine/protocol/surface.ts'

export const SEVERITIES = {
  refused: 'error',
  'hook-failed': 'error',
  'redraw-loop': 'error',
  'failing-world': 'warning',
  'stale-drawing': 'warning',
  'dirty-data': 'warning',
  overflow: 'warning',
  covered: 'warning',
  'lost-text': 'warning',
  'missing-element': 'warning',
  'site-not-raised': 'warning',
  'unreachable-rows': 'warning',
  'needs-mono': 'warning',
  'low-contrast': 'warning',
  'unknown-color': 'warning',
  'theme-contrast': 'warning',
  'theme-unpainted': 'warning',
  'unknown-border': 'warning',
  'duplicate-key': 'warning',
  'duplicate-hotkey': 'warning',
  'svg-alt': 'warning',
  'svg-frame': 'warning',
  'private-glyph': 'warning',
  'near-limit': 'warning',
} as const

export type RuleName = keyof typeof SEVERITIES
export const RULE_NAMES = Object.keys(SEVERITIES) as RuleName[]

/** The story fields that bring a frame about. */
export type Settings = Pick<Story, 'columns' | 'rows' | 'dockColumns' | 'paneColumns' | 'seat' | 'scroll' | 'world'>

/** One cause, with the frame that shows it best. */
export type Finding = {
  rule: RuleName
  severity: 'error' | 'warning'
  mod: string
  story: string
  surface: Surface
  /** Every surface that shows it. */
  surfaces: Surface[]
  theme: Theme
  seat?: Seat
  /** The site's body at the first width that breaks. */
  columns: number
  /** The widths that break, in words: `at 59 columns and under`. */
  widths: string
  message: string
  fix?: string
  site?: SiteId
  path?: NodePath
  trail?: string
  place?: SourcePlace
  /** Other lines that have the same cause, such as the same colour. */
  otherPlaces: SourcePlace[]
  /** It rests on our model of a graphical surface, and the message says so. */
  isModelled: boolean
  /** What to lay over the story, and how many of its steps to play, to see it. */
  settings: Settings
  afterSteps: number
  /** The fewest steps that show it, in place of the story's own. */
  steps: Step[]
  /** What to give `modstage render` to see it. */
  renderArguments: string[]
}
