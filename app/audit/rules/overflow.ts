import type { Region } from '../../../engine/protocol/component.ts'
import type { Rect } from '../../../engine/protocol/geometry.ts'
import type { ElementBox } from '../../../engine/protocol/metrics.ts'
import { counted } from '../../../engine/wording/counted.ts'
import { boxProps, type Element, isAbsolute, isInline, isRow, lineage } from '../elements.ts'
import type { Flaw, LaidOut } from '../flaw.ts'
import { isChip } from './lost-text.ts'

/** What is drawn here is meant to float over, or lie under, the rest of the window. */
export const UNBOUNDED: Region[] = ['beside-prompt', 'backdrop']
/** A proportional face misses a whole cell by a little, and a tall glyph its line. */
export const SLACK = { terminal: 0, graphical: 0.75 }

export const pastSides = (inner: Rect, outer: Rect): number =>
  Math.max(outer.left - inner.left, inner.left + inner.columns - outer.left - outer.columns)
export const pastEnds = (inner: Rect, outer: Rect): number =>
  Math.max(outer.top - inner.top, inner.top + inner.rows - outer.top - outer.rows)

const isPulledOut = (element: Element): boolean =>
  Object.entries(boxProps(element)).some(([prop, value]) => prop.startsWith('margin') && Number(value) < 0)

function holdsItsOverflow(element: Element): boolean {
  const { overflow, overflowX, overflowY } = boxProps(element)
  return overflow === 'hidden' || overflowX === 'scroll' || overflowY === 'scroll'
}

function sidewaysFix(element: Element): string {
  const { width, minWidth } = boxProps(element)
  if (isAbsolute(element)) return 'Work out its offsets and width from e.props.bodyColumns.'
  if (isRow(element.parent) && (element.parent?.children.length ?? 0) > 1) {
    return 'Give the row flexWrap="wrap", let its children shrink, or draw fewer when e.props.bodyColumns is small.'
  }
  const isFixed = typeof (width ?? minWidth) === 'number'
  return `${isFixed ? 'Use a percentage, or keep' : 'Keep'} its width within e.props.bodyColumns.`
}

/** The outermost elements that stick out. Whatever is in them only follows. */
export function* overflow({ frame, site, elements, metrics }: LaidOut): Generator<Flaw> {
  if (UNBOUNDED.includes(site.region) || isChip(site, frame)) return
  const slack = SLACK[frame.surface === 'terminal' ? 'terminal' : 'graphical']
  const boxes = new Map(metrics.boxes.map(box => [box.path, box]))
  const body = { ...site.body, left: 0, top: 0 }

  function breach(element: Element, box: ElementBox): Flaw | undefined {
    const { node, parent } = element
    const isClipped = lineage(parent).some(holdsItsOverflow)
    const isBound = parent && !holdsItsOverflow(parent) && !isAbsolute(element) && !isPulledOut(element)
    const around = isBound ? boxes.get(parent.path) : undefined
    const sides = [
      { name: 'its site', by: isClipped ? 0 : pastSides(box, body) },
      { name: `its parent ${parent?.node.type}`, by: around ? pastSides(box, around) : 0 },
    ].find(({ by }) => by > slack)
    if (sides) {
      const message = `${node.type} sticks out of ${sides.name} by ${counted(Math.ceil(sides.by), 'column')}`
      const culprit = isRow(parent) && !isAbsolute(element) ? parent : element
      return { rule: 'overflow', element, culprit, message, fix: sidewaysFix(element) }
    }
    const spilt = node.type === 'Text' && !isClipped ? (box.textRows ?? box.rows) - box.rows : 0
    const rows = Math.max(spilt, around ? pastEnds(box, around) : 0)
    if (rows <= slack) return undefined
    const message = `${node.type} sticks out of its parent ${parent?.node.type} by ${counted(Math.ceil(rows), 'row')}`
    const fix = 'Give the parent minHeight in place of height, or overflow="hidden"; or truncate the text in it.'
    return { rule: 'overflow', element, culprit: parent, message, fix }
  }

  const outside = new Set<Element | undefined>()
  for (const element of elements) {
    const box = boxes.get(element.path)
    const isChecked =
      box && box.columns > 0 && (box.textRows ?? box.rows) > 0 && !isInline(element) && !outside.has(element.parent)
    const flaw = isChecked && breach(element, box)
    if (flaw || outside.has(element.parent)) outside.add(element)
    if (flaw) yield flaw
  }
}

/** A pane is expected to scroll. A band that does hides the rest behind a small counter. */
export function* tallBand({ site, elements: [element], metrics }: LaidOut): Generator<Flaw> {
  const { maxRows } = site.props
  if (site.region !== 'band' || typeof maxRows !== 'number' || metrics.scrollBox) return
  const rows = Math.round(metrics.contentRows)
  if (rows <= maxRows) return
  yield {
    rule: 'overflow',
    element,
    detail: 'band',
    message: `The band has ${counted(rows, 'row')}, and room for ${maxRows}`,
    fix: 'Draw at most e.props.maxRows rows, and move the rest to a pane.',
  }
}
