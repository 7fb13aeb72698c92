import type { Rect } from '../../../engine/protocol/geometry.ts'
import type { ElementBox, SiteMetrics } from '../../../engine/protocol/metrics.ts'
import { isWithin } from '../../../engine/protocol/node-path.ts'
import { formatPlace } from '../../../engine/protocol/problem.ts'
import { counted } from '../../../engine/wording/counted.ts'
import { overlaps } from '../../../renderers/terminal/layout/rects.ts'
import { lineWidth } from '../../../renderers/terminal/text/lines.ts'
import { boxProps, type Element, isAbsolute, isInline, wordsOf } from '../elements.ts'
import { type Flaw, type LaidOut, quote } from '../flaw.ts'
import { pastEnds, pastSides, SLACK, UNBOUNDED } from './overflow.ts'

const isHoverCard = ({ node }: Element): boolean =>
  node.type === 'Box' && node.props?.display === 'none' && node.hover?.display === 'flex'

/** Each card costs a layout, so of those that one line draws, only the first and the last are revealed. */
function cardsToReveal(elements: Element[]): Element[] {
  const byLine = new Map<string, Element[]>()
  for (const card of elements.filter(isHoverCard)) {
    const line = card.place ? formatPlace(card.place) : card.path
    byLine.set(line, [...(byLine.get(line)?.slice(0, 1) ?? []), card])
  }
  return [...byLine.values()].flat()
}

function clipped({ site }: LaidOut, element: Element, box: ElementBox, { contentRows }: SiteMetrics): Flaw | undefined {
  // A band is only as tall as what is in its flow. A transcript row's card may lie over the rows round it.
  const rows = site.region === 'pane' ? Math.max(site.body.rows, contentRows) : contentRows
  const body = { left: 0, top: 0, columns: site.body.columns, rows }
  const across = Math.max(pastSides(box, body), box.columns - (box.visible ?? box).columns)
  const down = Math.max(
    site.region === 'pane' || site.region === 'band' ? pastEnds(box, body) : 0,
    box.rows - (box.visible ?? box).rows,
  )
  if (Math.max(across, down) <= SLACK.graphical) return undefined
  const isSideways = across > SLACK.graphical
  return {
    rule: 'overflow',
    element,
    message: `This hover card loses ${isSideways ? counted(Math.ceil(across), 'column') : counted(Math.ceil(down), 'row')} when it is revealed`,
    fix:
      isSideways || site.region !== 'band'
        ? 'Open it towards the middle of the site, outside any Box with overflow="hidden".'
        : 'Drop position="absolute", so that the site grows to hold the card, or show the details on the same row.',
  }
}

/** The cells that an element paints by itself. A Text's box may be wider than its words. */
function inkOf(element: Element, box: ElementBox): Rect | undefined {
  if (element.node.type === 'Box') return boxProps(element).backgroundColor ? box : undefined
  if (element.node.type !== 'Text') return box
  const widths = wordsOf(element)
    .split('\n')
    .map(text => lineWidth([{ text: text.trimEnd() }]))
  return { ...box, columns: Math.min(box.columns, Math.max(...widths)) }
}

/** The terminal paints in document order. A browser paints what floats last, so nothing in the flow covers it. */
function covered(
  { frame, elements }: LaidOut,
  card: Element,
  box: ElementBox,
  { boxes }: SiteMetrics,
): Flaw | undefined {
  if (frame.surface !== 'terminal' || !isAbsolute(card)) return undefined
  const byPath = new Map(boxes.map(each => [each.path, each.visible ? { ...each, ...each.visible } : each]))
  const inkAt = (element: Element): Rect[] => {
    const own = isInline(element) ? undefined : byPath.get(element.path)
    const ink = own && inkOf(element, own)
    return ink && ink.columns > 0 && ink.rows > 0 ? [ink] : []
  }
  const isInCard = ({ path }: Element): boolean => isWithin(path, card.path)
  const ownInk = boxProps(card).borderStyle ? [box] : elements.filter(isInCard).flatMap(inkAt)
  const cover = elements
    .slice(elements.indexOf(card))
    .find(later => !isInCard(later) && inkAt(later).some(ink => ownInk.some(own => overlaps(ink, own))))
  if (!cover) return undefined
  const words = wordsOf(cover).trim()
  return {
    rule: 'covered',
    element: card,
    message: `${words ? quote(words) : `A later ${cover.node.type}`} is painted over this card`,
    fix: 'Draw the card after the rows that it lies on, or open it upwards with `bottom`.',
  }
}

/** A Box that floats with a frame and a fill is meant to lie on top. One without may be meant as a ground. */
const isOpenCard = (element: Element): boolean => {
  const { display, borderStyle, backgroundColor } = boxProps(element)
  return isAbsolute(element) && display !== 'none' && borderStyle !== undefined && backgroundColor !== undefined
}

export async function cards(laidOut: LaidOut): Promise<Flaw[]> {
  const { frame, site, elements, metrics, measureHovered } = laidOut
  if (frame.surface === 'mobile' || UNBOUNDED.includes(site.region)) return []
  const flaws: (Flaw | undefined)[] = []
  for (const card of [...cardsToReveal(elements), ...elements.filter(isOpenCard)]) {
    const shown = isHoverCard(card) ? await measureHovered(card.path) : metrics
    const box = shown.boxes.find(({ path }) => path === card.path)
    if (!box) continue
    if (isHoverCard(card)) flaws.push(clipped(laidOut, card, box, shown))
    flaws.push(covered(laidOut, card, box, shown))
  }
  return flaws.filter(flaw => flaw !== undefined)
}
