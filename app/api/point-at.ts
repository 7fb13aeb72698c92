import type { Locator } from '@playwright/test'
import type { Frame, SiteFrame } from '../../engine/protocol/frame.ts'
import type { Measure } from '../../engine/protocol/metrics.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import type { Place } from '../../engine/protocol/story.ts'
import { pixelsPerColumn } from '../../renderers/dom/profiles.ts'
import { pathOf, shownAt } from '../headless/element-cells.ts'

export type Point = { x: number; y: number }
export type Scene = { surface: Locator; frame: Frame; sites: SiteFrame[]; measure: Measure }

export const bodyLocator = (surface: Locator, site: SiteFrame): Locator =>
  surface.locator(`[data-site=${JSON.stringify(site.id)}]`)

/** The middle of a cell of the first site, or of an element's first row, in cells of the site that has it. */
async function findCell({ frame, sites, measure }: Scene, place: Place): Promise<[SiteFrame, Point]> {
  for (const site of sites) {
    if (Array.isArray(place)) return [site, { x: place[0] + 0.5, y: place[1] + 0.5 }]
    const path = pathOf(site.tree, place)
    const metrics = path === undefined ? undefined : await measure(site, frame)
    const box = metrics?.boxes.find(candidate => candidate.path === path)
    if (!metrics || !box) continue
    const { left, top, columns, rows } = shownAt(box, metrics, site.view.offset)
    if (top + rows <= 0 || top >= site.body.rows) {
      throw new Problem(`${JSON.stringify(place)} is scrolled out of view on ${frame.surface}. Wheel to it first.`)
    }
    // A control may be stretched past its label, which starts at its left.
    return [site, { x: left + Math.min(columns / 2, 1.5), y: Math.max(0, top) + Math.min(rows, 1) / 2 }]
  }
  throw new Problem(`Nothing that the mod drew on ${frame.surface} is at ${JSON.stringify(place)}.`)
}

/** The pixel of the page that shows a place, which is scrolled into the browser's window first. */
export async function pointAt(scene: Scene, place: Place): Promise<Point> {
  const [site, cell] = await findCell(scene, place)
  const { surface } = scene.frame
  const grid = surface === 'terminal' ? site.body : { width: pixelsPerColumn(surface) }
  return bodyLocator(scene.surface, site).evaluate(
    (body, [{ x, y }, size]) => {
      body.scrollIntoView({ block: 'nearest', inline: 'nearest' })
      const box = body.getBoundingClientRect()
      const width = 'width' in size ? size.width : box.width / size.columns
      const height = 'width' in size ? Number.parseFloat(getComputedStyle(body).lineHeight) : box.height / size.rows
      return { x: box.left + x * width, y: box.top + y * height }
    },
    [cell, grid] as const,
  )
}
