import type { Frame } from '../../engine/protocol/frame.ts'
import type { Surface } from '../../engine/protocol/surface.ts'
import { toPatch } from '../wire/frame-patch.ts'
import type { ToPage } from '../wire/messages.ts'
import type { SameDrawings } from './same-drawings.ts'

/** Sends each new frame, less the trees and props that the page has already. */
export function createFrameSender(send: (message: ToPage) => void, drawings: SameDrawings): (frame: Frame) => void {
  const shown = new Map<Surface, { given: Frame; sent: Frame }>()

  return given => {
    const last = shown.get(given.surface)
    if (given === last?.given) return
    const sent = drawings.frameOf(given)
    shown.set(given.surface, { given, sent })
    send({ type: 'frame', patch: toPatch(sent, last?.sent) })
  }
}
