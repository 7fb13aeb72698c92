import type { Component } from '../protocol/component.ts'
import type { Seat } from '../protocol/frame.ts'
import { type Extent, type Room, seatIn } from '../protocol/room.ts'
import { SITES } from '../catalog/sites.ts'

/** A dialog, or a list that is drawn as a card, has a padded edge. */
const CARD_INSET = 3

/**
 * A site's `body` on a graphical surface. A pane is exactly this size. The band is this wide, and at most this tall.
 * The rest are at most this wide, and as tall as their trees.
 */
export function bodySize(room: Room, component: Component, seat?: Seat): Extent {
  const { rows } = room.viewport
  const { region, body } = SITES[component]
  if (body) return { rows, ...body }
  switch (region) {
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
