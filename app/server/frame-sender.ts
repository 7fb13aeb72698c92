import type { Frame } from '../../engine/protocol/frame.ts'
import type { Surface } from '../../engine/protocol/surface.ts'
import { paintOf } from '../../renderers/terminal/screen/draw-body.ts'
import { type PaintedFrame, toPatch } from '../wire/frame-patch.ts'
import type { ToPage } from '../wire/messages.ts'
import type { SameDrawings } from './same-drawings.ts'

/** Only the sites that scroll are painted here. A picture would repeat its source, which is in the tree. */
function withPaint(frame: Frame): PaintedFrame {
  if (frame.surface !== 'terminal') return frame
  const sites = frame.sites.map(site => {
    try {
      const paint = site.region === 'pane' || site.region === 'band' ? paintOf(site, frame) : undefined
      return paint?.pictures.length === 0 ? { ...site, paint } : site
    } catch {
      // The page will meet the same error, and has a way to show it.
      return site
    }
  })
  return { ...frame, sites }
}

/** Sends each new frame, less what the page has already. */
export function createFrameSender(send: (message: ToPage) => void, drawings: SameDrawings): (frame: Frame) => void {
  const shown = new Map<Surface, { given: Frame; sent: PaintedFrame }>()

  return given => {
    const last = shown.get(given.surface)
    if (given === last?.given) return
    const sent = withPaint(drawings.frameOf(given))
    shown.set(given.surface, { given, sent })
    send({ type: 'frame', patch: toPatch(sent, last?.sent) })
  }
}
