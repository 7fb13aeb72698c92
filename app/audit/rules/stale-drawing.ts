import { SITES } from '../../../engine/catalog/sites.ts'
import type { SiteFrame } from '../../../engine/protocol/frame.ts'
import { plainText } from '../../../engine/protocol/limits.ts'
import { isSameDrawing } from '../../../engine/protocol/same-drawing.ts'
import { type Element, elementsOf } from '../elements.ts'
import { type Flaw, quote, withoutFigures } from '../flaw.ts'
import type { Playing, Sighting, Take } from '../take.ts'
import type { LastDrawing } from '../watch.ts'

/** A drawing that picks one of two things at random is the same this many times running once in 128. */
const CONFIRMATIONS = 7

const drawn = ({ drawing: { tree, sources } }: LastDrawing): Element[] => elementsOf({ tree, sources })
const isSame = (one: LastDrawing, other: LastDrawing): boolean => isSameDrawing(one.drawing.tree, other.drawing.tree)
const hasSameProps = (one: LastDrawing, other: LastDrawing): boolean => isSameDrawing(one.request, other.request)

/** Blames the innermost element that differs first. */
function flawOf(before: LastDrawing, after: LastDrawing, words: (change: string) => string, fix: string): Flaw {
  let [old, element] = [drawn(before)[0], drawn(after)[0]]
  while (old && element && old.children.length === element.children.length) {
    const { children } = old
    const index = element.children.findIndex((child, at) => !isSameDrawing(child.node, children[at]?.node))
    if (index < 0) break
    ;[old, element] = [children[index], element.children[index]]
  }
  const [was, is] = [old, element].map(each => (each ? plainText(each.node).trim() : ''))
  const change = was && is && was !== is ? `${quote(is)} in place of ${quote(was)}` : 'another tree'
  const { component } = after.request
  return {
    rule: 'stale-drawing',
    element: element ?? old,
    kin: component,
    message: words(change),
    fix,
    isCertain: true,
  }
}

/** The clock may move while a mod starts, and what that changes is figures. */
const differsBeyondTime = (before: LastDrawing, after: LastDrawing): boolean =>
  before.at === after.at
    ? !isSame(before, after)
    : new Set([before, after].map(({ drawing }) => withoutFigures(JSON.stringify(drawing.tree)))).size > 1

/** Whether Claude Code draws a site again once `session.start` has finished is a race. */
function* racesAtStart({ watch }: Playing): Generator<[id: string, Flaw]> {
  for (const { before, after } of watch.racedStart.splice(0)) {
    const { component, requestId } = after.request
    if (before.drawing.faults.length > 0 || !hasSameProps(before, after) || !differsBeyondTime(before, after)) continue
    const words = (change: string): string =>
      `${component} is first drawn before session.start has finished, and may stay so: drawn again, it shows ${change}`
    yield [
      `${component}:${requestId}`,
      flawOf(before, after, words, "End session.start with $.ui.invalidate('ui.render')."),
    ]
  }
}

/** Draws a site again at the time of its last drawing, so that the clock accounts for no difference. */
async function drawAgain(take: Take, playing: Playing, site: SiteFrame): Promise<Flaw | undefined> {
  const { watch } = playing
  const before = watch.drawings.get(site.id)
  if (!before?.drawing || before.isAsked || before.drawing.faults.length > 0) return undefined
  const again = async (): Promise<LastDrawing | undefined> => {
    watch.heldTime = before.at
    await take.step(playing, { redraw: site.component })
    watch.heldTime = undefined
    const last = watch.drawings.get(site.id)
    return last?.drawing && hasSameProps(before, last) ? last : undefined
  }
  const after = await again()
  if (!after || isSame(before, after)) return undefined
  for (let count = 0; count < CONFIRMATIONS; count++) {
    const later = await again()
    if (!later || !isSame(after, later)) return undefined
  }
  const words = (change: string): string =>
    `Nothing asked to draw ${site.component} again, and that would show ${change}`
  return flawOf(
    before,
    after,
    words,
    "Call $.ui.invalidate('ui.render') after the change, or keep the data in $.state.",
  )
}

/** Leaves each standing site freshly drawn. A transcript row is a record of its moment, and is let be. */
export async function staleDrawings(take: Take, playing: Playing): Promise<Omit<Sighting, 'take'>[]> {
  if (!take.counts({ rule: 'stale-drawing' })) return []
  const { player, watch, route } = playing
  const frame = player.frame()
  const flaws = [...racesAtStart(playing)]
  for (const site of frame.sites) {
    const isHooked = watch.drawings.has(site.id) && SITES[site.component].region !== 'transcript'
    const flaw = isHooked && (await drawAgain(take, playing, site))
    if (flaw) flaws.push([site.id, flaw])
  }
  return flaws.map(([id, flaw]) => ({ flaw, frame, site: frame.sites.find(site => site.id === id), route }))
}
