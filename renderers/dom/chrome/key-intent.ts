import type { Frame } from '../../../engine/protocol/frame.ts'
import { keyName } from '../../shared/key-name.ts'

/** The browser's own: copy, paste, select all, reload, zoom, find, and the address bar. */
const BROWSER_KEYS = /^ctrl\+[acfvrlCIJR0=+-]$/
/** What a field leaves to the engine. It edits its own text. */
const FIELD_EXITS = new Set(['tab', 'shift+tab', 'escape'])

/** The key that the engine should hear for this event, or nothing when it belongs to the browser or to a field. */
export function engineKey(event: KeyboardEvent, frame: Frame, lastKey: string | undefined): string | undefined {
  const key = keyName(event)
  const target = event.target instanceof Element ? event.target : undefined
  if (key === undefined || BROWSER_KEYS.test(key)) return undefined
  if (target?.matches('input, textarea, select')) {
    const isVertical = (key === 'up' || key === 'down') && target.matches('input')
    return FIELD_EXITS.has(key) || isVertical ? key : undefined
  }
  const isHostControl = target?.matches('button:not(.el-button), a')
  if (isHostControl && (key === 'return' || key === 'space')) return undefined
  // Tab walks the page until a site holds the keys, and Escape gives them back, so the frame is never a trap.
  const isSiteFocused = frame.sites.some(site => site.view.isFocused)
  if (key.endsWith('tab') && !isSiteFocused && lastKey !== 'ctrl+x') return undefined
  return key
}
