import type { Frame, SiteFrame, SiteId } from '../../../engine/protocol/frame.ts'
import type { Rect } from '../../../engine/protocol/geometry.ts'
import type { NodePath } from '../../../engine/protocol/node-path.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import { cellPixels } from '../../../renderers/dom/site/cell-pixels.ts'
import type { Probe } from '../state/store.ts'

/** Where a site's body is in the page, and the size of its cells there. */
export type SiteGrid = { box: DOMRect; cellWidth: number; cellHeight: number }

export const tileOf = (surface: Surface): HTMLElement | null =>
  document.querySelector(`.tile[data-surface="${surface}"]`)

export const bodyOf = (surface: Surface, site: SiteId): HTMLElement | null | undefined =>
  tileOf(surface)?.querySelector<HTMLElement>(`[data-site="${CSS.escape(site)}"]`)

export function gridOf(surface: Surface, { id, body }: SiteFrame): SiteGrid | undefined {
  const element = bodyOf(surface, id)
  if (!element) return undefined
  const box = element.getBoundingClientRect()
  if (surface === 'terminal') return { box, cellWidth: box.width / body.columns, cellHeight: box.height / body.rows }
  const { column, row } = cellPixels(element)
  return { box, cellWidth: column, cellHeight: row }
}

/** Where an element of a graphical surface shows, in its site's cells. */
export function boxInPage(surface: Surface, site: SiteFrame, path: NodePath): Rect | undefined {
  const grid = gridOf(surface, site)
  const box = bodyOf(surface, site.id)?.querySelector(`[data-path="${path}"]`)?.getBoundingClientRect()
  if (!grid || !box || box.width + box.height === 0) return undefined
  const { cellWidth, cellHeight } = grid
  const [left, top] = [(box.left - grid.box.left) / cellWidth, (box.top - grid.box.top) / cellHeight]
  return { left, top, columns: box.width / cellWidth, rows: box.height / cellHeight }
}

type Pointing = { clientX: number; clientY: number; target: EventTarget }

export function probeAt({ surface, sites }: Frame, { clientX, clientY, target }: Pointing): Probe | undefined {
  const [hitBody, hitElement] = ['[data-site]', '[data-path]'].map(each => (target as Element).closest(each))
  // A folded pane's body reaches on under the sites that follow it.
  for (const site of sites.toSorted((a, b) => Number(a.region === 'pane') - Number(b.region === 'pane'))) {
    const grid = site.region === 'backdrop' ? undefined : gridOf(surface, site)
    if (!grid) continue
    const [x, y] = [clientX - grid.box.left, clientY - grid.box.top]
    const isInside = x >= 0 && y >= 0 && x < grid.box.width && y < grid.box.height
    if (surface === 'terminal' ? !isInside : hitBody?.getAttribute('data-site') !== site.id) continue
    const cell = { column: Math.floor(x / grid.cellWidth), row: Math.floor(y / grid.cellHeight) }
    return { surface, site: site.id, cell, path: hitElement?.getAttribute('data-path') ?? undefined }
  }
  return undefined
}
