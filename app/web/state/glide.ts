// A browser paints straight after it delivers a wheel tick, so the server's answer always misses that paint. Where the
// last tick met no hook and changed no tree, the next can only move the window, and the page moves it at once.
// The server's frame replaces the guess as soon as it has answered every tick.
import { clamp } from '../../../engine/protocol/clamp.ts'
import type { Frame, SiteFrame } from '../../../engine/protocol/frame.ts'
import type { Intent, Spot } from '../../../engine/protocol/intent.ts'
import { isSameDrawing } from '../../../engine/protocol/same-drawing.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import type { FreeScroll } from '../../wire/messages.ts'

type Wheel = Extract<Intent, { type: 'wheel' }>
/** `offset` is where the ticks that are still unanswered will take the window. */
type Glide = { site: SiteFrame; at: Spot; lastOffset: number; offset?: number }

const glides = new Map<Surface, Glide>()
const lastTicks = new Map<Surface, number>()

const isSameSite = (site: SiteFrame, known: SiteFrame): boolean =>
  site.id === known.id && site.tree === known.tree && isSameDrawing(site.body, known.body)

const placeOf = (at: Spot): unknown => ('site' in at ? at.site : at.screen)

export function withGlide(frame: Frame): Frame {
  const { site: known, offset } = glides.get(frame.surface) ?? {}
  if (!known || offset === undefined) return frame
  const sites = frame.sites.map(site => (isSameSite(site, known) ? { ...site, view: { ...site.view, offset } } : site))
  return { ...frame, sites }
}

/** Numbers a tick, and gives the frame that it will lead to if that is known. */
export function startTick(shown: Frame, { by, at }: Wheel): { tick: number; frame?: Frame } {
  const tick = (lastTicks.get(shown.surface) ?? 0) + 1
  lastTicks.set(shown.surface, tick)
  const glide = glides.get(shown.surface)
  const site = glide && shown.sites.find(each => isSameSite(each, glide.site))
  if (!glide || !site || !isSameDrawing(placeOf(at), placeOf(glide.at))) {
    glides.delete(shown.surface)
    return { tick }
  }
  glide.offset = clamp(Math.trunc(site.view.offset + by), 0, glide.lastOffset)
  return { tick, frame: withGlide(shown) }
}

/** `frame` is the server's own, after that tick. */
export function endTick(frame: Frame, tick: number, free: FreeScroll | undefined): void {
  const site = frame.sites.find(({ id }) => id === free?.site)
  if (!free || !site) glides.delete(frame.surface)
  // A guess cannot start from a frame that other ticks are about to change.
  else if (tick === lastTicks.get(frame.surface)) glides.set(frame.surface, { ...free, site })
}

/** The mod has started again, and may have a hook now. */
export const forgetGlides = (): void => glides.clear()
