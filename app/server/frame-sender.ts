import type { Frame } from '../../engine/protocol/frame.ts'
import { isSameDrawing } from '../../engine/protocol/same-drawing.ts'
import type { Surface } from '../../engine/protocol/surface.ts'
import { toPatch } from '../wire/frame-patch.ts'
import type { ToPage } from '../wire/messages.ts'
import type { SameDrawings } from './same-drawings.ts'

/** How long the page gets to paint one frame before it hears that only the hover has moved. */
const PAINT_MS = 32

type Shown = { given: Frame; sent: Frame; paintedAt: number; timer?: NodeJS.Timeout }

const withoutHover = (frame: Frame): Frame => ({
  ...frame,
  sites: frame.sites.map(site => ({ ...site, view: { ...site.view, hover: undefined } })),
})

/** Each wheel tick also moves the hover, a moment later. Sent at once, that would hold up the paint of the tick itself. */
export function createFrameSender(
  send: (message: ToPage) => void,
  drawings: SameDrawings,
): (frame: Frame, isFirst?: boolean) => void {
  const shown = new Map<Surface, Shown>()

  return function show(given, isFirst = false) {
    const last = shown.get(given.surface)
    clearTimeout(last?.timer)
    if (given === last?.given) return
    const sent = drawings.frameOf(given)
    const now = performance.now()
    const isHoverOnly = !isFirst && last !== undefined && isSameDrawing(withoutHover(sent), withoutHover(last.sent))
    if (isHoverOnly && now < last.paintedAt) {
      last.timer = setTimeout(show, last.paintedAt - now, given).unref()
      return
    }
    shown.set(given.surface, { given, sent, paintedAt: isHoverOnly ? now : now + PAINT_MS })
    if (!isHoverOnly || !isSameDrawing(sent, last.sent)) send({ type: 'frame', patch: toPatch(sent, last?.sent) })
  }
}
