import { clamp } from '../protocol/clamp.ts'
import type { SiteFrame } from '../protocol/frame.ts'
import { type Cell, contains } from '../protocol/geometry.ts'
import type { Spot } from '../protocol/intent.ts'
import { isWithin } from '../protocol/node-path.ts'
import { Problem } from '../protocol/problem.ts'
import type { CellPair, Place, StepForms } from '../protocol/step.ts'
import type { Driver } from '../session/session-contract.ts'
import { controlAt, controlsOf, isA } from '../sites/controls.ts'
import { elementsOf, keyOf } from '../sites/find-element.ts'
import { pathAt, shownBox } from '../sites/hit-test.ts'
import { elementsWithKey, findElement, homeSite, nthAmong, type Target, type View } from './find.ts'

export const viewOf = ({ frame, story }: Driver): View => ({ frame: frame(), story })

const cellOf = ([column, row]: CellPair): Cell => ({ column, row })
export const wholeCell = ({ column, row }: Cell): Cell => ({ column: Math.floor(column), row: Math.floor(row) })
/** A hundredth of a cell is finer than a pixel. */
const pairOf = ({ column, row }: Cell): CellPair => [Math.round(column * 100) / 100, Math.round(row * 100) / 100]
const isInBody = ({ body }: SiteFrame, cell: Cell): boolean => contains({ ...body, left: 0, top: 0 }, cell)

export const isSameCell = (one: Spot, other: Spot): boolean => {
  const [a, b] = [one, other].map(spot => wholeCell('screen' in spot ? spot.screen : spot.cell))
  return a?.column === b?.column && a?.row === b?.row
}

const bareSpot = ({ frame }: View, { id, body }: SiteFrame, cell: Cell): Spot =>
  frame.surface === 'terminal'
    ? { screen: { column: body.left + cell.column, row: body.top + cell.row } }
    : { site: id, cell }

/** Off the terminal a spot names its element, as a browser's would. */
async function withPath(driver: Driver, { frame }: View, spot: Spot): Promise<Spot> {
  if ('screen' in spot || spot.path !== undefined) return spot
  const site = frame.sites.find(({ id }) => id === spot.site)
  if (!site?.tree || !isInBody(site, spot.cell)) return spot
  return { ...spot, path: pathAt(site.tree, await driver.metrics(site.id), wholeCell(spot.cell), site.view.offset) }
}

/** A cell of an element in its site's body: the one given from its top left, or the middle of the part that shows. */
export async function cellOnElement(
  driver: Driver,
  { site, path, node }: Target,
  given: CellPair | undefined,
): Promise<{ cell: Cell; isInView: boolean }> {
  const metrics = await driver.metrics(site.id)
  const { body, tree, view } = site
  const box = shownBox(metrics, path, view.offset) ?? { left: 0, top: 0, columns: 1, rows: 1, visible: undefined }
  if (given) {
    const cell = { column: box.left + given[0], row: box.top + given[1] }
    return { cell, isInView: isInBody(site, cell) }
  }
  const { left, columns } = box.visible ?? box
  const [top, bottom] = [Math.max(0, box.top), Math.min(body.rows, box.top + box.rows)]
  const middle = { column: left + Math.min(columns, body.columns - left) / 2, row: (top + bottom) / 2 }
  const cell = wholeCell({ ...middle, ...(node.type === 'Select' && { row: box.top + 0.5 }) })
  const isInView = top < bottom && !!tree && pathAt(tree, metrics, cell, view.offset)?.startsWith(path) === true
  return { cell: { ...cell, row: clamp(cell.row, 0, body.rows - 1) }, isInView }
}

async function spotOnElement(driver: Driver, view: View, target: Target, cell: Cell): Promise<Spot> {
  const spot = await withPath(driver, view, bareSpot(view, target.site, cell))
  return 'site' in spot && !isWithin(spot.path ?? '', target.path) ? { ...spot, path: target.path } : spot
}

export function spotOfCell(
  view: View,
  place: CellPair | Extract<Place, { site: string }>,
  mayLeaveBody: boolean,
): Spot {
  const { frame } = view
  if (Array.isArray(place)) {
    const [cell, site, isTerminal] = [cellOf(place), homeSite(view), frame.surface === 'terminal']
    if (site && (isTerminal || mayLeaveBody || isInBody(site, cell))) return bareSpot(view, site, cell)
    return isTerminal ? { screen: cell } : { site: '', cell }
  }
  const site = frame.sites.find(({ id }) => id === place.site)
  if (!site) throw missingSite(view, place.site)
  const spot = bareSpot(view, site, cellOf(place.cell))
  return 'site' in spot && place.path !== undefined ? { ...spot, path: place.path } : spot
}

/** Recordings in format 1 say with this cell that the pointer was on none of the mod's sites. */
const NOWHERE = '-1000,-1000'

/**
 * `screen` is where a bare cell lands in the terminal. Any other cell may miss a body that is smaller on this surface
 * than where it was recorded, but not by more than a whole window.
 */
function refuseOutsideWindow(view: View, home: SiteFrame | undefined, cell: CellPair, screen?: Cell): void {
  const { columns, rows } = view.frame.window
  const isInside = screen
    ? contains({ left: 0, top: 0, columns, rows }, screen)
    : (home && isInBody(home, cellOf(cell))) || (Math.abs(cell[0]) < columns && Math.abs(cell[1]) < rows)
  if (isInside || String(cell) === NOWHERE) return
  const size = home && `the ${home.component}'s body, which is ${home.body.columns} by ${home.body.rows} here`
  throw new Problem(`The cell [${cell.join(', ')}] is outside the window on ${view.frame.surface}.`, {
    fix: `Cells count from the top left of ${size ?? `the ${columns} by ${rows} window`}. { key } and { text } hold at any size.`,
  })
}

export function missingSite({ frame }: View, id: string): Problem {
  const drawn = frame.sites.filter(({ plugins }) => plugins.length > 0).map(site => site.id)
  return new Problem(`No site on ${frame.surface} is "${id}".`, {
    fix: drawn.length > 0 ? `The sites showing are: ${drawn.slice(0, 10).join(', ')}.` : 'The mod draws no site yet.',
  })
}

export function revealElement(driver: Driver, element: StepForms['reveal']['reveal']): Promise<void> {
  const view = viewOf(driver)
  if (!('site' in element)) {
    const { site, path } = findElement(view, element)
    return driver.reveal(site.id, path)
  }
  if (!view.frame.sites.some(({ id }) => id === element.site)) throw missingSite(view, element.site)
  return driver.reveal(element.site, element.path)
}

/** The wheel needs no element, and so no measuring. A drag may end outside the body that it began in. */
export type Use = 'point' | 'wheel' | 'drag-end'

/** Where a place is, once its element has been scrolled into view. Row -1 is the terminal's tab row. */
export async function spotOf(driver: Driver, place: Place, use: Use = 'point'): Promise<Spot> {
  let view = viewOf(driver)
  if (Array.isArray(place) || 'site' in place) {
    const spot = spotOfCell(view, place, use === 'drag-end')
    const [site, cell, screen] = Array.isArray(place)
      ? [homeSite(view), place, 'screen' in spot ? spot.screen : undefined]
      : [view.frame.sites.find(({ id }) => id === place.site), place.cell]
    if (use !== 'drag-end') refuseOutsideWindow(view, site, cell, screen)
    return use === 'wheel' ? spot : withPath(driver, view, spot)
  }
  const given = 'cell' in place ? place.cell : undefined
  let target = findElement(view, place)
  if (!(await cellOnElement(driver, target, given)).isInView) {
    await driver.reveal(target.site.id, target.path)
    view = viewOf(driver)
    target = findElement(view, place)
  }
  const { cell } = await cellOnElement(driver, target, given)
  if (given && use !== 'drag-end') refuseOutsideWindow(view, target.site, pairOf(cell))
  return spotOnElement(driver, view, target, cell)
}

/** A spot by its cell, which takes no measuring. Undefined when it is in no site that is showing. */
export function cellPlaceOf(view: View, spot: Spot): Place | undefined {
  const home = homeSite(view)
  if ('screen' in spot) return [spot.screen.column - (home?.body.left ?? 0), spot.screen.row - (home?.body.top ?? 0)]
  const site = view.frame.sites.find(({ id }) => id === spot.site)
  if (!site) return undefined
  const cell = pairOf(spot.cell)
  if (spot.path !== undefined) return { site: site.id, cell, path: spot.path }
  return site === home && isInBody(site, cellOf(cell)) ? cell : { site: site.id, cell }
}

/** A spot from the innermost element with a key that holds it, so that it moves with that element. Else by its cell. */
export async function placeOf(driver: Driver, spot: Spot): Promise<Place | undefined> {
  const view = viewOf(driver)
  const hit = await driver.locate(spot)
  const site = view.frame.sites.find(({ id }) => id === hit.site)
  const { path } = hit
  if (!site || path === undefined || hit.mark || !isInBody(site, hit.cell)) return cellPlaceOf(view, spot)
  const isThere = (found: Spot): boolean => isSameCell(found, spot) && ('screen' in found || found.path === path)

  const keyed = elementsOf(site.tree).findLast(each => isWithin(path, each.path) && keyOf(each.node) !== undefined)
  const key = keyed && keyOf(keyed.node)
  const box = keyed && shownBox(await driver.metrics(site.id), keyed.path, site.view.offset)
  if (keyed && key && box) {
    const target = { ...keyed, site }
    const cell = pairOf({ column: hit.cell.column - box.left, row: hit.cell.row - box.top })
    const found = await cellOnElement(driver, target, cell)
    const onElement = await spotOnElement(driver, view, target, found.cell)
    // Within a Client, the mod hears of the cell and not of the element.
    const isInClient = isA(controlAt(controlsOf(site.tree), path), 'Client')
    if (found.isInView && (isThere(onElement) || (isInClient && keyed.node.type === 'Client')))
      return { key, ...nthAmong(elementsWithKey(view, key), site, keyed.path), cell }
  }
  const bare = 'site' in spot ? cellPlaceOf(view, { site: spot.site, cell: spot.cell }) : undefined
  return bare && isThere(await spotOf(driver, bare)) ? bare : cellPlaceOf(view, spot)
}
