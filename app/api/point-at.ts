import type { Locator } from '@playwright/test'
import type { SiteFrame } from '../../engine/protocol/frame.ts'
import type { Measure } from '../../engine/protocol/metrics.ts'
import { Problem } from '../../engine/protocol/problem.ts'
import type { CellPair, Place } from '../../engine/protocol/step.ts'
import { boxOf } from '../../engine/sites/hit-test.ts'
import { findElement, homeSite, type View } from '../../engine/steps/find.ts'
import { pixelsPerColumn } from '../../renderers/dom/profiles.ts'
import { shownAt } from '../headless/element-cells.ts'
import type { Point } from './fixture-contract.ts'

export type Scene = View & { surface: Locator; measure: Measure }

const bodyLocator = (surface: Locator, site: SiteFrame): Locator =>
  surface.locator(`[data-site=${JSON.stringify(site.id)}]`)

const middleOf = ([column, row]: CellPair): Point => ({ x: column + 0.5, y: row + 0.5 })

/** The middle of a cell, or of an element's first row, in cells of the site that has it. */
async function findCell(scene: Scene, place: Place): Promise<[SiteFrame, Point]> {
  const { frame, measure } = scene
  const nothing = new Problem(`Nothing that the mod drew on ${frame.surface} is at ${JSON.stringify(place)}.`)
  if (Array.isArray(place) || 'site' in place) {
    const site = Array.isArray(place) ? homeSite(scene) : frame.sites.find(({ id }) => id === place.site)
    if (!site) throw nothing
    return [site, middleOf(Array.isArray(place) ? place : place.cell)]
  }
  const { site, path } = findElement(scene, place)
  const metrics = await measure(site, frame)
  const box = boxOf(metrics, path)
  if (!box) throw nothing
  const { left, top, columns, rows } = shownAt(box, metrics, site.view.offset)
  if (top + rows <= 0 || top >= site.body.rows) {
    throw new Problem(`${JSON.stringify(place)} is scrolled out of view on ${frame.surface}. Wheel to it first.`)
  }
  if ('cell' in place && place.cell) return [site, middleOf([left + place.cell[0], top + place.cell[1]])]
  // A control may be stretched past its label, which starts at its left.
  return [site, { x: left + Math.min(columns / 2, 1.5), y: Math.max(0, top) + Math.min(rows, 1) / 2 }]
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
