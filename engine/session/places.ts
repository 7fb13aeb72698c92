import type { Cell } from '../protocol/geometry.ts'
import type { Spot } from '../protocol/intent.ts'
import { Problem } from '../protocol/problem.ts'
import type { Place } from '../protocol/story.ts'
import { clamp } from '../protocol/clamp.ts'
import { findByKey, findByText, type Found, keyAround, keysOf } from '../sites/find-element.ts'
import { pathAt, shownBox } from '../sites/hit-test.ts'
import { didYouMean } from '../wording/did-you-mean.ts'
import { capturedSites } from './captured-sites.ts'
import { composeFrame, visibleSites } from './compose-frame.ts'
import { hitInSite, isInBody, wholeCell } from './locate.ts'
import { metricsOf } from './measure-site.ts'
import { reveal } from './scrolling.ts'
import type { Site } from './site.ts'
import type { Stage } from './stage.ts'

export type Target = Found & { site: Site }

/** The site whose body a story's cells count from. */
export function homeSite(stage: Stage): Site | undefined {
  const [first] = capturedSites(composeFrame(stage), stage.options.story)
  return first ? stage.sites.get(first.id) : stage.options.story.site ? undefined : stage.paneSite
}

/** The home site first, then the pane and the band, then the rest from the newest. */
export function searchOrder(stage: Stage): Site[] {
  const home = homeSite(stage)
  const rank = (site: Site): number => (site === home ? 0 : site.isWindowed ? 1 : 2)
  return visibleSites(stage)
    .reverse()
    .sort((one, other) => rank(one) - rank(other))
}

export function missingKey(stage: Stage, key: string, what = 'element'): Problem {
  const keys = [...new Set(searchOrder(stage).flatMap(({ tree }) => keysOf(tree)))]
  const listed =
    keys.length > 0 ? `The keys showing are: ${keys.slice(0, 20).join(', ')}.` : 'Nothing showing has a key.'
  const others = keys.filter(each => each !== key)
  return new Problem(`No ${what} on ${stage.surface} has the key "${key}".`, { fix: didYouMean(key, others) ?? listed })
}

export function findTarget(stage: Stage, place: { key: string } | { text: string }): Target {
  const sites = searchOrder(stage)
  for (const isWhole of [true, false]) {
    for (const site of sites) {
      const found = 'key' in place ? findByKey(site.tree, place.key) : findByText(site.tree, place.text, isWhole)
      if (found) return { ...found, site }
    }
  }
  if ('key' in place) throw missingKey(stage, place.key)
  throw new Problem(`Nothing on ${stage.surface} shows the text "${place.text}".`, {
    fix: 'Check the text, and that an earlier step opens the site that draws it.',
  })
}

async function spotInBody(stage: Stage, site: Site, cell: Cell): Promise<Spot> {
  if (stage.isTerminal) return { screen: { column: site.body.left + cell.column, row: site.body.top + cell.row } }
  return { site: site.id, cell, path: (await hitInSite(stage, site, cell)).path }
}

/** The middle of the part of an element that shows, once it has been scrolled into view. */
async function spotOnTarget(stage: Stage, { site, path, node }: Target): Promise<Spot> {
  const showing = async (): Promise<{ cell: Cell; isInView: boolean }> => {
    const metrics = await metricsOf(stage, site)
    const box = shownBox(metrics, path, site.offset) ?? { left: 0, top: 0, columns: 1, rows: 1, visible: undefined }
    const { left, columns } = box.visible ?? box
    const [top, bottom] = [Math.max(0, box.top), Math.min(site.body.rows, box.top + box.rows)]
    const middle = { column: left + Math.min(columns, site.body.columns - left) / 2, row: (top + bottom) / 2 }
    const cell = wholeCell({ ...middle, ...(node.type === 'Select' && { row: box.top }) })
    const isInView =
      top < bottom && !!site.tree && pathAt(site.tree, metrics, cell, site.offset)?.startsWith(path) === true
    return { cell: { ...cell, row: clamp(cell.row, 0, site.body.rows - 1) }, isInView }
  }
  if (!(await showing()).isInView) await reveal(stage, site, path)
  const spot = await spotInBody(stage, site, (await showing()).cell)
  return 'site' in spot && !spot.path?.startsWith(path) ? { ...spot, path } : spot
}

/** Where a story's place is. Cells may lie outside the body, as row -1 is the terminal's tab row. */
export async function spotOf(stage: Stage, place: Place, isDragEnd = false): Promise<Spot> {
  if (!Array.isArray(place)) return spotOnTarget(stage, findTarget(stage, place))
  const cell = { column: place[0], row: place[1] }
  const site = homeSite(stage)
  if (site && (stage.isTerminal || isDragEnd || isInBody(site, cell))) return spotInBody(stage, site, cell)
  return stage.isTerminal ? { screen: cell } : { site: '', cell }
}

/** The place that a story would give for a spot. */
export function placeOf(stage: Stage, spot: Spot, origin = homeSite(stage)?.body): Place | undefined {
  if ('screen' in spot) return [spot.screen.column - (origin?.left ?? 0), spot.screen.row - (origin?.top ?? 0)]
  const site = stage.sites.get(spot.site)
  const { column, row } = wholeCell(spot.cell)
  if (site === homeSite(stage)) return [column, row]
  const key = keyAround(site?.tree, spot.path ?? '')
  return key === undefined ? undefined : { key }
}
