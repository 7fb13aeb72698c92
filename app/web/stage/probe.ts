import type { Frame, SiteFrame, SiteId } from '../../../engine/protocol/frame.ts'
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

export function probeAt(
  { surface, sites }: Frame,
  { clientX, clientY }: { clientX: number; clientY: number },
): Probe | undefined {
  // A folded pane's body reaches on under the sites that follow it.
  for (const site of sites.toSorted((a, b) => Number(a.region === 'pane') - Number(b.region === 'pane'))) {
    const grid = site.region === 'backdrop' ? undefined : gridOf(surface, site)
    if (!grid) continue
    const [x, y] = [clientX - grid.box.left, clientY - grid.box.top]
    if (x < 0 || y < 0 || x >= grid.box.width || y >= grid.box.height) continue
    return { surface, site: site.id, cell: { column: x / grid.cellWidth, row: y / grid.cellHeight } }
  }
  return undefined
}
