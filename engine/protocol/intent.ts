import type { SiteId } from './frame.ts'
import type { Cell } from './geometry.ts'
import type { NodePath } from './node-path.ts'

/**
 * Where the pointer is. The terminal gives a cell of its screen, and the engine finds what is there. A browser has
 * done that already, so the other surfaces give the site, the cell in its body and the element.
 */
export type Spot = { screen: Cell } | { site: SiteId; cell: Cell; path?: NodePath }

/** What a person does to a surface. A renderer sends intents and changes nothing itself. */
export type Intent =
  /** A finger's drag scrolls as a wheel does, and says so with `isDrag`. */
  | { type: 'wheel'; by: number; at: Spot; isDrag?: true }
  /** A wheel or drag that is left to the browser, and so is no step. `moved` is the element that it scrolls. */
  | { type: 'unheard-scroll'; by: number; at: Spot; isSideways: boolean; isDrag?: true; moved?: NodePath }
  | { type: 'pointer'; action: 'down' | 'move' | 'up'; at: Spot }
  | { type: 'pointer-leave' }
  /** Names as in a story's `key` step: `a`, `tab`, `shift+tab`, `pagedown`, `ctrl+x`. */
  | { type: 'key'; key: string }
  /** Typed, pasted or composed text, for whatever holds the keys. */
  | { type: 'text'; text: string }
  | { type: 'press'; site: SiteId; path: NodePath; href?: string }
  | { type: 'focus'; site: SiteId; path?: NodePath }
  /** A click on the conversation or the prompt, which hands the keys back. */
  | { type: 'blur' }
  | { type: 'input'; site: SiteId; path: NodePath; text: string; isSubmit: boolean }
  | { type: 'select'; site: SiteId; path: NodePath; value: string }
  | { type: 'show-pane'; id: string }
  | { type: 'close-pane'; id: string }
  | { type: 'toggle-band' }
  | { type: 'answer'; text: string }
  /** Ticks an option of a question that takes several, or unticks it. */
  | { type: 'tick'; option: string }
  | { type: 'dismiss-toast'; plugin: string; text: string }
  /** Not the person's doing: the renderer threw as it drew this site. */
  | { type: 'threw'; site: SiteId; reason: string }
  | { type: 'resize'; columns?: number; rows?: number; dockColumns?: number; paneColumns?: number }

export type ControlIntent = Extract<Intent, { type: 'press' | 'focus' | 'input' | 'select' }>
export type UnheardScroll = Extract<Intent, { type: 'unheard-scroll' }>
