import type { Locator } from '@playwright/test'
import type { Fault } from '../../engine/protocol/fault.ts'
import type { Frame } from '../../engine/protocol/frame.ts'
import type { HeardEvent } from '../../engine/protocol/outcome.ts'
import type { Place, Step } from '../../engine/protocol/step.ts'
import type { Story } from '../../engine/protocol/story.ts'
import type { Surface, Theme } from '../../engine/protocol/surface.ts'

export type Point = { x: number; y: number }

export type OpenOptions = {
  /** A story's name, or the story itself. By default, the mod's first. */
  story?: string | Story
  /** By default, the project's. */
  surface?: Surface
  theme?: Theme
}

/** One mod on one surface, shown in the test's page. Each call resolves once the mod has settled and been drawn. */
export type OpenedStory = {
  /** The surface's region. What it draws is real text. */
  readonly surface: Locator
  frame(): Frame
  /** The `ui.*` events so far, oldest first, or those of one name. */
  events(name?: string): HeardEvent[]
  faults(): Fault[]
  /** The pixel of the page that shows a place, for gestures of your own. Call `settled` after them. */
  point(place: Place): Promise<Point>
  settled(): Promise<void>
  /** Turns the real mouse wheel by this many notches, down when positive. */
  wheel(notches: number, at: Place): Promise<void>
  click(at: Place): Promise<void>
  hover(at: Place): Promise<void>
  /** Plays a story's step, such as `{ command: 'browse' }` or `{ advance: 1000 }`. */
  step(step: Step): Promise<void>
  /** Compares the text form that `modstage snap` writes, through `toMatchSnapshot`. Fails after an unexpected fault. */
  matchSnapshot(name: string): Promise<void>
}
