import type { Frame } from '../../engine/protocol/frame.ts'
import { keptWith } from '../../engine/protocol/kept-with.ts'
import { type Surface, SURFACES } from '../../engine/protocol/surface.ts'

/** Each surface's own session has a frame, unless it is replaying. */
export type FrameOf = (surface: Surface) => Frame | undefined

/** A session's frame as the page shows it: its own surface, and each attached one apart. */
const apart = keptWith(({ attached, ...own }: Frame): Frame[] => [
  own,
  ...(attached ?? []).map(frame => ({ ...frame, attachedTo: own.surface })),
])

/** A surface that has joined another's session is shown as it is there, in place of its own session. */
export function shownFrame(frameOf: FrameOf, surface: Surface): Frame | undefined {
  const frames = SURFACES.flatMap(each => frameOf(each) ?? [])
    .flatMap(frame => (frame.attached ? apart(frame) : frame))
    .filter(frame => frame.surface === surface)
  return frames.find(({ attachedTo }) => attachedTo) ?? frames[0]
}
