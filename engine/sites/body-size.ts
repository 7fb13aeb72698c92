import type { Component } from '../protocol/component.ts'
import type { Seat } from '../protocol/frame.ts'
import { type Extent, type Room, seatIn } from '../protocol/room.ts'
import { SITES } from '../catalog/sites.ts'

/** Desktop cuts its mode chip at this width. */
const MODE_CHIP_COLUMNS = 24
const MENU_COLUMNS = 30
/** A dialog, or a list that is drawn as a card, has a padded edge. */
const CARD_INSET = 3

/**
 * A site's `body` on a graphical surface. A pane is exactly this size. The band is this wide, and at most this tall.
 * The rest are at most this wide, and as tall as their trees.
 */
export function bodySize(room: Room, component: Component, seat?: Seat): Extent {
  const { rows } = room.viewport
  if (component === 'SessionMode') return { columns: MODE_CHIP_COLUMNS, rows: 1 }
  if (component === 'ContextMenu') return { columns: MENU_COLUMNS, rows }
  switch (SITES[component].region) {
    case 'pane':
      return seatIn(room, seat).body
    case 'band':
      return room.band
    case 'beside-prompt':
      return room.besidePrompt
    case 'backdrop':
      return { columns: room.viewport.columns, rows }
    case 'transcript':
      return { columns: room.chatColumns, rows }
    case 'dialog':
    case 'footer':
    case 'prompt':
      return { columns: Math.max(1, room.chatColumns - CARD_INSET), rows }
  }
}
