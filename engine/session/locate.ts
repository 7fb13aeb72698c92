import type { ClientMessage } from '../host/host-contract.ts'
import { type Cell, contains } from '../protocol/geometry.ts'
import type { Spot } from '../protocol/intent.ts'
import { isWithin } from '../protocol/node-path.ts'
import { SITES } from '../catalog/sites.ts'
import { controlAt, isA } from '../sites/controls.ts'
import { pathAt, shownBox } from '../sites/hit-test.ts'
import { visibleSites } from './compose-frame.ts'
import { metricsOf } from './measure-site.ts'
import { addressOf, type Props, type Site } from './site.ts'
import type { Stage } from './stage.ts'
import type { ClientHold, Hit } from './state/pointer.ts'

export const wholeCell = ({ column, row }: Cell): Cell => ({ column: Math.floor(column), row: Math.floor(row) })

export const cellIn = ({ body }: Site, spot: Spot): Cell =>
  'screen' in spot ? { column: spot.screen.column - body.left, row: spot.screen.row - body.top } : spot.cell

export const isInBody = ({ body }: Site, cell: Cell): boolean => contains({ ...body, left: 0, top: 0 }, cell)

function siteOnScreen(stage: Stage, cell: Cell): Site | undefined {
  const { screen } = stage.window
  if (!screen) return undefined
  if (screen.pane && contains(screen.pane, cell)) return stage.sites.pane
  if (screen.band && contains(screen.band, cell)) return stage.window.isBandCollapsed ? undefined : stage.sites.band
  return visibleSites(stage).findLast(site => {
    const { region } = SITES[site.request.component]
    const isCut = region === 'backdrop' || (region === 'transcript' && !contains(screen.transcript, cell))
    return !isCut && contains(site.body, cell)
  })
}

async function hitInSite(stage: Stage, site: Site, cell: Cell): Promise<Hit> {
  const { tree } = site
  if (!tree || !isInBody(site, cell)) return { site, cell }
  const metrics = await metricsOf(stage, site)
  const { bar, path: boxPath, window } = metrics.scrollBox ?? {}
  // The counter row under a scrolling Box counts as the Box.
  const isOnCounter = bar && window && cell.row === window.top + window.rows
  const path = isOnCounter ? boxPath : pathAt(tree, metrics, wholeCell(cell), site.offset)
  // The bar can be hit only once it shows, which takes an earlier move into its Box. It is three columns wide.
  const hovered = stage.pointer.hoverIn(site)?.path
  const isBarShown = bar && boxPath !== undefined && hovered !== undefined && isWithin(hovered, boxPath)
  return { site, cell, path, isOnScrollBar: isBarShown && contains({ ...bar, left: bar.left - 1, columns: 3 }, cell) }
}

/** What is at a spot. A browser has found the element already; the terminal gives only a cell of its screen. */
export async function locate(stage: Stage, spot: Spot): Promise<Hit> {
  if ('site' in spot)
    return { site: visibleSites(stage).find(({ id }) => id === spot.site), cell: spot.cell, path: spot.path }
  const mark = stage.window.screen?.marks.findLast(({ rect }) => contains(rect, spot.screen))
  const site = siteOnScreen(stage, spot.screen)
  return { ...(site ? await hitInSite(stage, site, cellIn(site, spot)) : { cell: spot.screen }), mark }
}

/** The Client that a hit lands in, unless one of the Client's own controls takes it. */
export function clientAt({ site, path }: Hit): ClientHold | undefined {
  const control = site && controlAt(site.controls, path)
  return site && isA(control, 'Client') ? { site, plugin: control.plugin, key: control.key } : undefined
}

export const isLive = (stage: Stage, client: ClientHold): boolean =>
  stage.sites.shown.includes(client.site) && client.site.clients.has(addressOf(client))

export async function tellClient(stage: Stage, client: ClientHold, message: ClientMessage): Promise<void> {
  const { site, plugin, key } = client
  if (isLive(stage, client))
    await stage.mods.runtime.sendToClient({ ...site.address, surface: stage.surface, plugin, key }, message)
}

/** Tells a Client of the pointer, in its own region's cells. With no spot, at the last cell that it heard of. */
export async function pointAtClient(stage: Stage, client: ClientHold, event: Props, spot?: Spot): Promise<void> {
  const { site } = client
  const instance = site.clients.get(addressOf(client))
  const control = site.controls.find(each => isA(each, 'Client') && addressOf(each) === addressOf(client))
  if (!instance || !control) return
  let fine: Props | undefined
  if (spot) {
    const box = shownBox(await metricsOf(stage, site), control.path, site.offset)
    const { column, row } = cellIn(site, spot)
    const exact = { column: column - (box?.left ?? 0), row: row - (box?.top ?? 0) }
    instance.lastCell = wholeCell(exact)
    if (!stage.isTerminal) fine = { fine: { x: exact.column, y: exact.row } }
  }
  await tellClient(stage, client, {
    pointer: { ...event, x: instance.lastCell.column, y: instance.lastCell.row, ...fine },
  })
}

export function forgetPointer({ clients }: Site): void {
  for (const client of clients.values()) client.lastCell = { column: 0, row: 0 }
}

/** Finds what lies under the pointer, after it or the tree has moved. */
export async function refreshHover(stage: Stage, hasMoved: boolean): Promise<void> {
  const { pointer } = stage
  pointer.restOn(pointer.at && (await locate(stage, pointer.at)), hasMoved)
}

/** Moves the pointer, or takes it away, and tells the Clients whose edges it crosses. */
export async function movePointer(stage: Stage, to: Spot | undefined): Promise<void> {
  stage.pointer.moveTo(to)
  await refreshHover(stage, true)
  const now = stage.pointer.hover && clientAt(stage.pointer.hover)
  const before = stage.pointer.enter(now)
  const isSame =
    now && before && !before.wasReseated && now.site === before.site && addressOf(now) === addressOf(before)
  if (before && !isSame) await pointAtClient(stage, before, { type: 'leave' })
  if (before?.wasReseated) forgetPointer(before.site)
  if (now && !isSame) await pointAtClient(stage, now, { type: 'enter' })
  if (now) await pointAtClient(stage, now, { type: 'move' }, to)
}
