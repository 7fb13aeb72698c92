import type { Frame } from '../../engine/protocol/frame.ts'
import type { Sizes } from '../../engine/protocol/step.ts'
import { DOCK_FLOOR } from '../../engine/sites/seats.ts'
import { findEdges } from './find-edges.ts'
import type { Playing, Sighting, Take } from './take.ts'

/** Lengths to try, rising, and the sizes that give each. Between two of them the site only grows. */
type Range = { lengths: number[]; sizesAt(length: number): Sizes }

/** Wide enough for the widest dock. */
const WIDE_WINDOW = 200

/** The gaps are uneven, so that a width which divides badly is met too. */
const DOCK: Range = {
  lengths: [23, 24, 27, 31, 34, 39, 44, 50, 57, 64, 71, 80, 89],
  sizesAt: dockColumns => ({ columns: WIDE_WINDOW, dockColumns }),
}
const NARROW_WINDOW: Range = {
  lengths: [40, 47, 54, 61, 70, 80, 93, DOCK_FLOOR - 1],
  sizesAt: columns => ({ columns }),
}
const WINDOW: Range = { lengths: [DOCK_FLOOR, 121, 144, 175, 240], sizesAt: columns => ({ columns }) }
const PANE: Range = { lengths: [31, 36, 41, 48, 59, 75, 94], sizesAt: paneColumns => ({ paneColumns }) }
/** From a small phone to a large one on its side. */
const PHONE: Range = { ...PANE, lengths: [36, 41, 48, 59, 94] }

/** From the terminal panel of an editor to a tall screen. */
const HEIGHT: Range = { lengths: [12, 15, 19, 24, 30, 61], sizesAt: rows => ({ rows }) }

/** The dock comes last, because a dragged dock keeps its width. */
function rangesFor({ surface, sites }: Frame): Range[] {
  const seat = sites.find(({ region }) => region === 'pane')?.seat
  if (surface === 'terminal') return seat ? [WINDOW, NARROW_WINDOW, DOCK] : [NARROW_WINDOW, WINDOW]
  if (surface === 'mobile') return [PHONE]
  return seat && seat !== 'widget' ? [PANE] : []
}

async function sweep(take: Take, playing: Playing, { lengths, sizesAt }: Range, onlyFaults: boolean): Promise<void> {
  const { causes } = take.audit
  const look = async (length: number): Promise<Map<string, Sighting>> => {
    const size = sizesAt(length)
    const outcome = await take.step(playing, { resize: size })
    const route = { ...playing.route, steps: [...playing.route.steps, { resize: size }] }
    const seen = outcome ? await take.sightings(outcome, route, { onlyFaults }) : []
    return new Map([...seen].map(([cause, sighting]) => [cause, { ...sighting, size }]))
  }
  const spans = await findEdges(lengths, look, cause => !take.hasStopped && causes.wantsEdge(cause, take.surface))
  for (const [cause, span] of spans) {
    if (take.hasStopped) causes.note(cause, span.narrowest)
    else causes.noteSpan(cause, span)
  }
}

/** Resizes the running mod through every width that its surface has. */
export async function sweepWidths(take: Take, playing: Playing): Promise<void> {
  for (const range of rangesFor(playing.player.frame())) await sweep(take, playing, range, false)
}

/** Almost nothing fits the shortest window, so only what breaks there is a finding. */
export const sweepHeights = (take: Take, playing: Playing): Promise<void> => sweep(take, playing, HEIGHT, true)
