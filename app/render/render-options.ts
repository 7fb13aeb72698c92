import type { LogEntry } from '../../engine/protocol/log.ts'
import type { Step } from '../../engine/protocol/step.ts'
import type { Story } from '../../engine/protocol/story.ts'
import type { Surface, Theme } from '../../engine/protocol/surface.ts'
import type { Grants } from '../../engine/world/world-contract.ts'
import type { Format } from '../headless/forms/format-names.ts'

/** What is played. */
export type StoryOptions = Pick<Story, 'columns' | 'rows' | 'paneColumns'> & {
  /** The mod's folder. */
  mod: string
  /** A story by its name or its file, or written out in place. By default the mod's first. */
  story?: string | Story
  /** A conversation to replay before the steps. With no `story`, it is played on a fresh start. */
  transcript?: string
  /** Laid over the story's own fields. The two worlds are merged. */
  set?: Story
  /** Ends the story at its snapshot of this name. */
  snapshot?: string
  /** Played after the story's own. With no `story`, on a fresh start in the sample project. */
  steps?: Step[]
  theme?: Theme
  grants?: Grants
  onLog?(entry: LogEntry): void
}

/** How it is drawn. */
export type DrawOptions = {
  format?: Format
  /** Draws the whole window, and not the sites alone. */
  window?: boolean
}

export type RenderOptions = StoryOptions &
  DrawOptions & {
    /** By default, the first that the story has. `all` is each that it has. */
    surface?: Surface | Surface[] | 'all'
    /** Also gives an `explanation`. */
    explain?: boolean
    /** A GIF's steps, as they are filmed. */
    onProgress?(done: number, total: number): void
  }
