import type { Frame, SiteFrame } from '../../../engine/protocol/frame.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import { cellPixels } from '../../../renderers/dom/site/cell-pixels.ts'
import type { Probe } from '../state/store.ts'

/** Where a site's body is in the page, and the size of its cells there. */
export type SiteGrid = { box: DOMRect; cellWidth: number; cellHeight: number }

export const tileOf = (surface: Surface): HTMLElement | null =>
  document.querySelector(`.tile[data-surface="${surface}"]`)

export function gridOf(surface: Surface, { id, body }: SiteFrame): SiteGrid | undefined {
  const element = tileOf(surface)?.querySelector<HTMLElement>(`[data-site="${CSS.escape(id)}"]`)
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
  for (const site of sites.toReversed()) {
    const grid = site.region === 'backdrop' ? undefined : gridOf(surface, site)
    if (!grid) continue
    const [x, y] = [clientX - grid.box.left, clientY - grid.box.top]
    if (x < 0 || y < 0 || x >= grid.box.width || y >= grid.box.height) continue
    return { surface, site: site.id, cell: { column: x / grid.cellWidth, row: y / grid.cellHeight } }
  }
  return undefined
}
