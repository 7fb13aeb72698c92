import type { Fault } from '../../../engine/protocol/fault.ts'
import type { LoadedStory } from '../../../engine/protocol/story.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import { type Flaw, withoutFigures } from '../flaw.ts'

/** A fault that the story is about is no finding. */
export const isExpected = ({ expect }: LoadedStory, surface: Surface, { message }: Fault): boolean =>
  expect?.fault !== undefined && (expect.surfaces?.includes(surface) ?? true) && message.includes(expect.fault)

export function faultFlaw({ kind, plugin, event, message, reason, place, path, trail, fix }: Fault): Flaw {
  return {
    rule: kind === 'refused' || kind === 'redraw-loop' ? kind : 'hook-failed',
    message,
    fix: fix ?? 'Mend the hook, or catch the error in it.',
    at: { place, path, trail },
    // A reason may quote the data, or the width, so it tells causes apart only when no line does.
    detail: place?.line === undefined ? withoutFigures(`${event} ${reason}`) : undefined,
    // One site that asks for drawings has all of its mod's sites drawn again.
    kin: kind === 'redraw-loop' ? plugin : undefined,
    isCertain: true,
  }
}
