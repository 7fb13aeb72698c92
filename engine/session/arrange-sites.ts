import { SITES } from '../catalog/sites.ts'
import { arrangeScreen } from '../sites/terminal-screen.ts'
import { tabsOf } from './compose-frame.ts'
import { isHooked } from './draw-site.ts'
import { forgetPointer } from './locate.ts'
import { metricsOf } from './measure-site.ts'
import { isOverflowing, isSnug, piecesOf } from './pieces.ts'
import { planSites } from './plan-sites.ts'
import { holdWindow } from './scrolling.ts'
import type { Site, SiteRequest } from './site.ts'
import type { Stage } from './stage.ts'

const FRAMED = new Set<unknown>(['dock', 'inline'])

function changeRequest(stage: Stage, site: Site, request: SiteRequest): void {
  const before = site.request
  site.request = request
  if (before.seat === request.seat || !stage.isTerminal) return
  if (!stage.pointer.noteReseated(site)) forgetPointer(site)
  if (FRAMED.has(before.seat) && FRAMED.has(request.seat) && stage.focus.isOn(site.id)) {
    stage.focus.blur()
    site.request = { ...request, props: { ...request.props, isFocused: false } }
  }
}

export function unmountSite(stage: Stage, site: Site): void {
  const { focus, mods, sites, surface } = stage
  if (focus.isOn(site.id)) focus.blur()
  if (!mods.areGone && isHooked(stage, site)) mods.runtime.unmount({ ...site.address, surface })
  sites.remove(site)
}

/** Mounts the sites that should be showing, and unmounts the rest, all but the panes behind tabs. */
export function mountSites(stage: Stage): void {
  const requests = planSites(stage)
  const shown = stage.sites.show(requests)
  shown.forEach((site, index) => changeRequest(stage, site, requests[index]!))
  for (const site of stage.sites.all) {
    if (!shown.includes(site) && site.request.component !== 'Pane') unmountSite(stage, site)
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
  for (const site of stage.sites.shown) {
    const isDeferred = stage.work.isReplaying && SITES[site.request.component].region === 'transcript'
    if (!isDeferred) await measureContent(stage, site)
  }
  const { window, sites, notices } = stage
  const { band, pane } = sites
  const { screen, bodies, mostScrollBack } = arrangeScreen({
    window: window.size,
    viewportColumns: window.viewportColumns,
    pieces: piecesOf(stage),
    seat: pane?.request.seat,
    tabs: tabsOf(stage),
    band: band && window.isBandCollapsed ? 'collapsed' : band && isOverflowing(band) ? 'overflowing' : 'open',
    statusRows: notices.status.length,
    question: notices.question,
    scrolledBack: window.scrolledBack,
  })
  window.arrange(screen, mostScrollBack)
  for (const site of stage.sites.shown) site.body = bodies.get(site.id) ?? site.body
}

/** Gives each site its body, and keeps each window on its tree. Only the terminal has to measure for that. */
export async function arrangeSites(stage: Stage): Promise<void> {
  const focusedSite = stage.focus.site
  if (focusedSite && !focusedSite.tree && focusedSite.request.component !== 'Pane') stage.focus.blur()
  for (const site of stage.sites.shown) if (site.isWindowed) await holdWindow(stage, site)
  if (stage.isTerminal) return arrangeTerminal(stage)
  for (const site of stage.sites.shown) site.body = { left: 0, top: 0, ...site.request.room }
}
