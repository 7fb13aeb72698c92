import type { Mark, SiteId } from '../protocol/frame.ts'
import type { Cell } from '../protocol/geometry.ts'
import type { Place, Step } from '../protocol/step.ts'
import type { Driver } from '../session/session-contract.ts'
import { shownBox } from '../sites/hit-test.ts'
import { findControl, findElement, homeSite, type Target, type View } from './find.ts'
import { parseStep } from './kinds.ts'
import { cellOnElement, spotOfCell, viewOf } from './places.ts'

/** A point in a site's body, in cells and their fractions. It may lie outside the body, as a pane's tab does. */
export type Aim = { site: SiteId; cell: Cell }

/** A control may be stretched far past its label, which starts at its left. */
const LABEL_COLUMNS = 10

const middleOf = ({ column, row }: Cell): Cell => ({ column: Math.floor(column) + 0.5, row: Math.floor(row) + 0.5 })

function aimAtScreen(view: View, { column, row }: Cell): Aim | undefined {
  const site = homeSite(view) ?? view.frame.sites[0]
  return site && { site: site.id, cell: middleOf({ column: column - site.body.left, row: row - site.body.top }) }
}

function aimAtMark(view: View, kind: Mark['kind'], id?: string): Aim | undefined {
  const rect = view.frame.screen?.marks.find(mark => mark.kind === kind && (id === undefined || mark.id === id))?.rect
  return rect && aimAtScreen(view, { column: rect.left + Math.min(rect.columns, LABEL_COLUMNS) / 2, row: rect.top })
}

/** An Input or a Select is clicked in its field, which follows its label. */
const fieldStart = ({ node }: Target): number =>
  typeof node !== 'string' && (node.type === 'Input' || node.type === 'Select') ? (node.props.label?.length ?? 0) : 0

async function aimAtElement(driver: Driver, target: Target, link?: string): Promise<Aim | undefined> {
  const { site, path } = target
  const metrics = await driver.metrics(site.id)
  const box = shownBox(metrics, path, site.view.offset)
  if (!box || !(await cellOnElement(driver, target, undefined)).isInView) return undefined
  const at = (column: number, row: number): Aim => ({ site: site.id, cell: { column: box.left + column, row } })
  if (link === undefined) {
    const start = Math.min(fieldStart(target), box.columns - 1)
    const column = start + Math.min(box.columns - start, LABEL_COLUMNS) / 2
    return at(column, Math.max(0, box.top) + Math.min(box.rows, 1.4) / 2)
  }
  for (let row = Math.max(0, -box.top); metrics.linkAt && row < Math.min(box.rows, site.body.rows - box.top); row++) {
    for (let column = 0; column < box.columns; column += 2)
      if (metrics.linkAt(path, { column, row }) === link) return at(column + 1, box.top + row + 0.5)
  }
  return undefined
}

async function aimAtPlace(driver: Driver, view: View, place: Place): Promise<Aim | undefined> {
  if (Array.isArray(place) || 'site' in place) {
    const spot = spotOfCell(view, place, true)
    return 'screen' in spot ? aimAtScreen(view, spot.screen) : { site: spot.site, cell: middleOf(spot.cell) }
  }
  const target = findElement(view, place)
  if (!('cell' in place && place.cell)) return aimAtElement(driver, target)
  const { cell, isInView } = await cellOnElement(driver, target, place.cell)
  return isInView ? { site: target.site.id, cell: middleOf(cell) } : undefined
}

/**
 * Where a person would put the pointer to do a step: for a drag, its two ends. Nothing is scrolled to find it. Throws a
 * `Problem` when the step names no element.
 */
export async function aimsOf(driver: Driver, written: Step): Promise<(Aim | undefined)[]> {
  const [step, view] = [parseStep(written), viewOf(driver)]
  const at = (...places: Place[]): Promise<(Aim | undefined)[]> =>
    Promise.all(places.map(place => aimAtPlace(driver, view, place)))
  switch (step.kind) {
    case 'press': {
      const type = step.link === undefined ? 'Button' : 'Markdown'
      return [await aimAtElement(driver, findControl(view, { key: step.press, nth: step.nth }, type), step.link)]
    }
    case 'input':
      return [await aimAtElement(driver, findControl(view, { key: step.input, nth: step.nth }, 'Input'))]
    case 'select':
      return [await aimAtElement(driver, findControl(view, { key: step.select, nth: step.nth }, 'Select'))]
    case 'wheel':
      return at(step.at ?? [2, 1])
    case 'hover':
      return step.hover ? at(step.hover) : []
    case 'click':
      return at(step.click)
    case 'drag':
      return at(...step.drag)
    case 'down':
      return at(step.down)
    case 'up':
      return at(step.up)
    case 'answer':
      return [aimAtMark(view, 'option', step.answer)]
    case 'tick':
      return [aimAtMark(view, 'option', step.tick)]
    case 'showPane':
      return [aimAtMark(view, 'tab', step.showPane)]
    case 'closePane':
      return [aimAtMark(view, 'close')]
    case 'toggleBand':
      return [aimAtMark(view, 'band-toggle')]
    default:
      return []
  }
}
