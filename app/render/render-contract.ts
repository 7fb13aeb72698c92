import type { Fault } from '../../engine/protocol/fault.ts'
import type { Frame } from '../../engine/protocol/frame.ts'
import type { Grants } from '../../engine/protocol/grants.ts'
import type { LogEntry } from '../../engine/protocol/log.ts'
import type { Step } from '../../engine/protocol/step.ts'
import type { LoadedStory, Story } from '../../engine/protocol/story.ts'
import type { Surface, Theme } from '../../engine/protocol/surface.ts'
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

export type RenderOptions = StoryOptions & {
  /** By default, the first that the story has. `all` is each that it has. */
  surface?: Surface | Surface[] | 'all'
  format?: Format
  /** Draws the whole window, and not the sites alone. */
  window?: boolean
  /** Also gives an `explanation`. */
  explain?: boolean
  /** A GIF's steps, as they are filmed. */
  onProgress?(done: number, total: number): void
}

/** A `Buffer`, for a program that has Node's types. */
export type Bytes = typeof globalThis extends { Buffer: { isBuffer(value: unknown): value is infer Own } }
  ? Own
  : Uint8Array

export type Rendered = {
  /** Bytes for `png` and `gif`, and text otherwise. */
  output: string | Bytes
  /** The story as it was played. */
  story: LoadedStory
  /** The story's last state, on the first surface. */
  frame: Frame
  /** The same, on each surface. */
  frames: Frame[]
  /** Each refusal or hook failure on the way, once. */
  faults: Fault[]
  /** Why nothing was drawn, when nothing was. */
  advice: string | undefined
  /** With `explain`: the controls, and what wrapped, was cut or overflows. */
  explanation?: string
}
