import type { Story } from '../../engine/protocol/story.ts'
import type { Theme } from '../../engine/protocol/surface.ts'

/** The fields of a story that the page's controls can override. */
export type Settings = Pick<
  Story,
  'columns' | 'rows' | 'fullscreen' | 'paneColumns' | 'dockColumns' | 'seat' | 'scroll' | 'device' | 'options'
>
/** What the page asks to see. All of it is in the page's URL. `turn` holds the transcript at the end of that turn. */
export type Setup = Settings & { mod?: string; story?: string; theme?: Theme; turn?: number }
/** The settings that can change while the mod runs. */
export type Sizes = Pick<Settings, 'columns' | 'rows' | 'paneColumns'>
