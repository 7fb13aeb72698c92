// What the engine does for the pointer without asking the mod, done to a recorded frame.
import type { Frame, SiteFrame, SiteView } from '../../../engine/protocol/frame.ts'
import { contains } from '../../../engine/protocol/geometry.ts'
import type { Spot } from '../../../engine/protocol/intent.ts'
import type { SiteMetrics } from '../../../engine/protocol/metrics.ts'
import type { NodePath } from '../../../engine/protocol/node-path.ts'
import { pathAt } from '../../../engine/sites/hit-test.ts'
import { clampOffset, scrollWindow } from '../../../engine/sites/scroll.ts'
import { measureSite } from '../../../renderers/dom/measure-site.tsx'
import { measureTerminal } from '../../../renderers/terminal/screen/draw-screen.ts'

const isWindowed = ({ region }: SiteFrame): boolean => region === 'pane' || region === 'band'

const metricsOf = (site: SiteFrame, frame: Frame): SiteMetrics =>
  (frame.surface === 'terminal' ? measureTerminal : measureSite)(site, frame)

function siteAt({ sites }: Frame, at: Spot): SiteFrame | undefined {
  if ('site' in at) return sites.find(({ id }) => id === at.site)
  const under = sites.filter(({ region, body }) => region !== 'backdrop' && contains(body, at.screen))
  return under.find(isWindowed) ?? under.at(-1)
}

function elementAt(frame: Frame, site: SiteFrame, at: Spot): NodePath | undefined {
  if ('site' in at) return at.path
  // The terminal's main screen keeps the pointer for its own selecting.
  if (!site.tree || !frame.window.isFullscreen) return undefined
  const cell = { column: at.screen.column - site.body.left, row: at.screen.row - site.body.top }
  return pathAt(site.tree, metricsOf(site, frame), cell, site.view.offset)
}

/** A site, or the frame, in which nothing changes stays the same object, and is not drawn again. */
function withView<Field extends keyof SiteView>(
  frame: Frame,
  field: Field,
  valueOf: (site: SiteFrame) => SiteView[Field],
): Frame {
  const sites = frame.sites.map(site => {
    const value = valueOf(site)
    return value === site.view[field] ? site : { ...site, view: { ...site.view, [field]: value } }
  })
  return sites.every((site, index) => site === frame.sites[index]) ? frame : { ...frame, sites }
}

/** With no spot, the pointer has left. */
export function hovered(frame: Frame, at: Spot | undefined): Frame {
  const under = at && siteAt(frame, at)
  return withView(frame, 'hover', site => (at && site === under ? elementAt(frame, site, at) : undefined))
}

/** Nothing where no window can move: whatever the wheel does there, it is the mod that does it. */
export function scrolled(frame: Frame, by: number, at: Spot): Frame | undefined {
  const under = siteAt(frame, at)
  if (!under?.tree || !isWindowed(under)) return undefined
  const window = scrollWindow(metricsOf(under, frame), under.body.rows)
  if (window.lastOffset === 0) return undefined
  const offset = clampOffset(under.view.offset + by, window)
  const moved = withView(frame, 'offset', site => (site === under ? offset : site.view.offset))
  // A browser tells of the element that comes under a resting pointer.
  return 'screen' in at ? hovered(moved, at) : moved
}
