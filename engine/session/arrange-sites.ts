import { SITES } from '../catalog/sites.ts'
import { arrangeScreen, type ScreenParts } from '../sites/terminal-screen.ts'
import { composeFrame } from './compose-frame.ts'
import { isHooked } from './draw-site.ts'
import { blur } from './focusing.ts'
import { forgetPointer } from './locate.ts'
import { metricsOf } from './measure-site.ts'
import { isOverflowing, isSnug, piecesOf } from './pieces.ts'
import { planSites } from './plan-sites.ts'
import { holdWindow } from './scrolling.ts'
import { Site, siteId, type SiteRequest } from './site.ts'
import type { Stage } from './stage.ts'

const FRAMED = new Set<unknown>(['dock', 'inline'])

function changeRequest(stage: Stage, site: Site, request: SiteRequest): void {
  const before = site.request
  site.request = request
  if (before.seat === request.seat || !stage.isTerminal) return
  if (stage.hoveredClient?.site === site) stage.hoveredClient.wasReseated = true
  else forgetPointer(site)
  if (FRAMED.has(before.seat) && FRAMED.has(request.seat) && stage.holdsKeys(site.id)) {
    blur(stage)
    site.request = { ...request, props: { ...request.props, isFocused: false } }
  }
}

/** Mounts the sites that should be showing, and unmounts the rest, all but the panes behind tabs. */
export function mountSites(stage: Stage): void {
  stage.shown = planSites(stage).map(request => {
    const site = stage.sites.get(siteId(request)) ?? new Site(request)
    stage.sites.set(site.id, site)
    changeRequest(stage, site, request)
    return site
  })
  for (const site of stage.sites.values()) {
    if (stage.shown.includes(site) || site.request.component === 'Pane') continue
    if (stage.holdsKeys(site.id)) blur(stage)
    if (!stage.stoppedBy && isHooked(stage, site)) {
      stage.runtime.unmount(site.address)
    }
    stage.sites.delete(site.id)
  }
}

async function measureContent(stage: Stage, site: Site): Promise<void> {
  const { contentRows, boxes, drawnColumns } = await metricsOf(stage, site)
  const { component, room } = site.request
  // A root is stretched to its room. The cells beside the prompt are its children, and may be blank by design.
  const cells = component === 'BesidePrompt' ? boxes.filter(({ path }) => /^\d+$/.test(path)) : undefined
  const snug = (): number | undefined =>
    cells ? Math.max(0, ...cells.map(box => box.left + box.columns)) : drawnColumns?.()
  site.content = { columns: (isSnug(site) ? snug() : undefined) ?? room.columns, rows: contentRows }
}

async function arrangeTerminal(stage: Stage): Promise<void> {
  for (const site of stage.shown) {
    const isDeferred = stage.isReplaying && SITES[site.request.component].region === 'transcript'
    if (!isDeferred) await measureContent(stage, site)
  }
  const { window, viewportColumns, bandSite, paneSite, status, questions, scrolledBack } = stage
  const parts: ScreenParts = {
    window,
    viewportColumns,
    pieces: piecesOf(stage),
    seat: paneSite?.request.seat,
    tabs: composeFrame(stage, []).tabs,
    band:
      bandSite && stage.isBandCollapsed ? 'collapsed' : bandSite && isOverflowing(bandSite) ? 'overflowing' : 'open',
    statusRows: status.size,
    question: questions[0],
    scrolledBack,
  }
  const { screen, bodies, mostScrollBack } = arrangeScreen(parts)
  stage.screen = screen
  stage.scrolledBack = Math.min(scrolledBack, mostScrollBack)
  for (const site of stage.shown) site.body = bodies.get(site.id) ?? site.body
}

/** Gives each site its body, and keeps each window on its tree. Only the terminal has to measure for that. */
export async function arrangeSites(stage: Stage): Promise<void> {
  const { focusedSite } = stage
  if (focusedSite && !focusedSite.tree && focusedSite.request.component !== 'Pane') blur(stage)
  for (const site of stage.shown) if (site.isWindowed) await holdWindow(stage, site)
  if (stage.isTerminal) return arrangeTerminal(stage)
  for (const site of stage.shown) site.body = { left: 0, top: 0, ...site.request.room }
}
