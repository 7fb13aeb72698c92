import { SITES } from '../catalog/sites.ts'
import type { Piece } from '../sites/terminal-screen.ts'
import type { Site } from './site.ts'
import type { Stage } from './stage.ts'

export const isOverflowing = ({ content, request }: Site): boolean =>
  request.room.rows > 0 && content.rows > request.room.rows

/** The rows of a site that the terminal shows. */
export function shownRows(site: Site): number {
  const { component, room, seat } = site.request
  const fitted = Math.min(site.content.rows, room.rows)
  switch (SITES[component].region) {
    case 'pane':
      return seat === 'inline' ? fitted : room.rows
    case 'band':
      return isOverflowing(site) ? Math.max(0, room.rows - 1) : fitted
    case 'transcript':
    case 'dialog':
      return site.content.rows
    default:
      return fitted
  }
}

/** These take the width that they measure. Every other site is as wide as its room. */
export const isSnug = ({ request: { component } }: Site): boolean =>
  component === 'BesidePrompt' || component === 'SessionMode'

/** A site with nothing to show takes no place, unless it is a pane or has a fault to tell of. */
export const takesPlace = (site: Site): boolean => !!(site.tree ?? site.fault) || site.request.component === 'Pane'

export const piecesOf = (stage: Stage): Piece[] =>
  stage.sites.shown.filter(takesPlace).map(site => {
    const { component, room, menuRow } = site.request
    const columns = isSnug(site) ? Math.min(site.content.columns, room.columns) : room.columns
    return { id: site.id, component, columns, rows: shownRows(site), menuRow }
  })
