import type { Frame } from '../../engine/protocol/frame.ts'
import type { LoadedStory } from '../../engine/protocol/story.ts'
import type { Surface, Theme } from '../../engine/protocol/surface.ts'

export const RECORDING_FORMAT = 1
/** The id of the element of an exported page that holds its recording, packed. */
export const RECORDING_ID = 'recording'

/** `warning` is the latest fault that no site shows, or a step that could not be played. */
export type RecordedFrame = { frame: Frame; warning?: string }

export type RecordedStory = Pick<LoadedStory, 'name' | 'origin' | 'advice'> & {
  /** In words. */
  steps: string[]
  ownTheme: Theme
  /** The opening frame, and then one for each step. */
  takes: Record<Theme, Record<Surface, RecordedFrame[]>>
}

export type RecordedMod = { name: string; stories: RecordedStory[] }

/** All that an exported page knows. */
export type Recording = { version: typeof RECORDING_FORMAT; mods: RecordedMod[] }
