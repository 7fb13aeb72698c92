import type { SiteMetrics } from '../protocol/metrics.ts'
import { SITES } from '../catalog/sites.ts'
import type { Rect } from '../protocol/geometry.ts'
import { arrangeScreen, isAttached } from '../sites/terminal-screen.ts'
import { shownMenu } from './completions.ts'
import { tabsOf } from './compose-frame.ts'
import { isHooked } from './draw-site.ts'
import { forgetPointer } from './locate.ts'
import { columnsWithin, metricsOf } from './measure-site.ts'
import { isOverflowing, isSnug, piecesOf } from './pieces.ts'
import { footerColumns, planSites } from './plan-sites.ts'
import { holdWindow, reveal } from './scrolling.ts'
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

/** The width that a snug site takes. What a mod leaves blank at its right is part of it. */
function snugColumns({ request, tree }: Site, { boxes, drawnColumns }: SiteMetrics): number | undefined {
  const reach = (paths: RegExp): number =>
    Math.max(0, ...boxes.filter(({ path }) => paths.test(path)).map(box => box.left + box.columns))
  // Beside the prompt a root is stretched to its room, and the cells are its children.
  if (request.component === 'BesidePrompt') return reach(/^\d+$/)
  if (!drawnColumns || !tree || tree.type === 'engine') return drawnColumns?.()
  const margin = tree.type === 'Box' ? (tree.props?.marginRight ?? tree.props?.marginX ?? tree.props?.margin) : 0
  return Math.max(drawnColumns(), reach(/^$/) + Number(margin ?? 0))
}

async function measureContent(stage: Stage, site: Site): Promise<void> {
  const metrics = await metricsOf(stage, site)
  const { component, room } = site.request
  const columns = isSnug(site) ? snugColumns(site, metrics) : undefined
  site.content = { columns: columns ?? room.columns, rows: metrics.contentRows }
  if (component !== 'PromptHint') return
  const unshared = await columnsWithin(stage, site, footerColumns(stage))
  if (unshared !== site.unsharedColumns) stage.work.stir()
  site.unsharedColumns = unshared
}

/** The fullscreen terminal tells a row's hooks how much of it shows. The blank above the engine's own is its row 0. */
function noteOnScreen(stage: Stage, site: Site, transcript: Rect): void {
  const { component } = site.request
  const isTold = stage.window.size.isFullscreen && SITES[component].pins?.includes('onScreen') && isHooked(stage, site)
  if (!isTold || site.body.rows === 0 || !site.tree || stage.work.isReplaying) return
  const blank = site.tree.type === 'engine' && !isAttached(component) ? 1 : 0
  const [top, of] = [site.body.top - blank, site.body.rows + blank]
  const [first, last] = [Math.max(0, -top), Math.min(of, transcript.rows - top) - 1]
  site.onScreen = first <= last ? { first, last, of } : null
}

async function arrangeTerminal(stage: Stage): Promise<void> {
  for (const site of stage.sites.shown) {
    const isDeferred = stage.work.isReplaying && SITES[site.request.component].region === 'transcript'
    // A row that is off the screen keeps its height, whatever its hooks draw meanwhile.
    if (!isDeferred && site.onScreen !== null) await measureContent(stage, site)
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
    menuRows: shownMenu(stage).length,
    scrolledBack: window.scrolledBack,
  })
  window.arrange(screen, mostScrollBack)
  for (const site of stage.sites.shown) {
    site.body = bodies.get(site.id) ?? site.body
    noteOnScreen(stage, site, screen.transcript)
  }
}

/** The terminal brings the focus ring back into view when its window's height has changed. */
async function followResize(stage: Stage, site: Site): Promise<void> {
  const [before, control] = [site.arrangedRows, site.ringControl]
  site.arrangedRows = site.request.room.rows
  if (stage.isTerminal && control && before !== site.arrangedRows) await reveal(stage, site, control.path)
}

/** Gives each site its body, and keeps each window on its tree. Only the terminal has to measure for that. */
export async function arrangeSites(stage: Stage): Promise<void> {
  const focusedSite = stage.focus.site
  if (focusedSite && !focusedSite.tree && focusedSite.request.component !== 'Pane') stage.focus.blur()
  for (const site of stage.sites.shown.filter(({ isWindowed }) => isWindowed)) {
    await holdWindow(stage, site)
    await followResize(stage, site)
  }
  if (stage.isTerminal) return arrangeTerminal(stage)
  for (const site of stage.sites.shown) site.body = { left: 0, top: 0, ...site.request.room }
}
