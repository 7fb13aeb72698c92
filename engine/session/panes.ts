import type { Intent } from '../protocol/intent.ts'
import { blur, focusSite } from './focusing.ts'
import { floorOf, waitingReason } from './pane-floor.ts'
import { PERSON } from './scrolling.ts'
import type { Props } from './site.ts'
import type { OpenArgs, Pane, Stage } from './stage.ts'

export type CloseInput = { id: string; origin: { kind: string }; value?: unknown }

const NUDGE = { columns: 4, rows: 1 }

const paneId = (id: string): string => `Pane:${id}`
export const findPane = (stage: Stage, id: string): Pane | undefined => stage.panes.find(({ args }) => args.id === id)

/** Shows a pane. If the one that it replaces had the keys, it gets them. */
export function showPane(stage: Stage, id: string): void {
  if (id === stage.shownPaneId || !findPane(stage, id)?.isPlaced) return
  const hadKeys = stage.shownPaneId !== undefined && stage.holdsKeys(paneId(stage.shownPaneId))
  stage.shownPaneId = id
  if (hadKeys) stage.launch(focusSite(stage, paneId(id)))
}

/** Seats the panes that the terminal has become wide enough for. */
export function placeWaitingPanes(stage: Stage): void {
  for (const pane of stage.panes) {
    if (pane.isPlaced || (stage.isTerminal && stage.window.columns < floorOf(stage, pane.args.id))) continue
    pane.isPlaced = true
    showPane(stage, pane.args.id)
  }
}

/** `$.ui.open`. With `wait`, it resolves when the pane has closed. */
export function openPane(stage: Stage, plugin: string, args: OpenArgs): Props | Promise<Props> {
  const { id } = args
  const pane = findPane(stage, id) ?? { plugin, args, isPlaced: false, mayFill: false, onClose: [] }
  if (!stage.panes.includes(pane)) stage.panes.push(pane)
  const wasPlaced = pane.isPlaced
  const hasFullSeat = stage.surface === 'terminal' || stage.surface === 'desktop'
  const asksFull = hasFullSeat && args.placement === 'full'
  Object.assign(pane, { plugin, args, mayFill: asksFull && (stage.isAnswering || pane.mayFill) })
  if (stage.isAnswering) {
    stage.familiarPanes.add(id)
    pane.isPlaced = true
    if (!wasPlaced) showPane(stage, id)
  }
  placeWaitingPanes(stage)
  if (!pane.isPlaced) return { isPlaced: false, reason: waitingReason(stage, id) }

  const asksKeys = args.focus || (asksFull && stage.isAnswering)
  const isFree = !stage.holder && stage.draft === '' && stage.questions.length === 0
  if (asksKeys && isFree) {
    showPane(stage, id)
    stage.launch(focusSite(stage, paneId(id)))
  }
  if (!args.wait) return { isPlaced: true }
  return new Promise(resolve => pane.onClose.push(closed => resolve({ isPlaced: true, ...closed })))
}

/** The floor of `ui.close`. */
export function removePane(stage: Stage, { id, origin, value }: CloseInput): void {
  const pane = findPane(stage, id)
  if (!pane) return
  if (stage.holdsKeys(paneId(id))) blur(stage)
  if (origin?.kind === 'person') stage.familiarPanes.delete(id)
  stage.panes = stage.panes.filter(each => each !== pane)
  stage.mounts.delete(paneId(id))
  if (stage.shownPaneId === id) stage.shownPaneId = stage.placedPanes.at(-1)?.args.id
  // A pane that is opened again starts afresh, even within the same hook.
  const site = stage.sites.get(paneId(id))
  if (site) stage.runtime.unmount(site.address)
  stage.sites.delete(paneId(id))
  stage.shown = stage.shown.filter(each => each !== site)
  for (const resolve of pane.onClose) resolve({ origin, ...(value !== undefined && { value }) })
}

/** The person's close. The keys go back to the prompt even when a hook keeps the pane open. */
export async function closeByHand(stage: Stage, id: string): Promise<void> {
  if (!findPane(stage, id)) return
  stage.deeds.push({ type: 'close-pane', id })
  if (stage.holdsKeys(paneId(id))) blur(stage)
  await stage.runtime.raise('ui.close', { id, origin: PERSON })
}

/** `pane:grow` and `pane:shrink`. The new size wins over the mod's, as a dragged one does. */
export function nudgePane(stage: Stage, direction: 1 | -1): void {
  const { request, body } = stage.paneSite ?? {}
  if (!stage.isTerminal || !body) return
  if (request?.seat === 'dock') stage.dragged.columns = body.columns + direction * NUDGE.columns
  if (request?.seat === 'inline') stage.dragged.rows = Math.max(1, body.rows + direction * NUDGE.rows)
}

export function toggleBand(stage: Stage): void {
  if (!stage.bandSite) {
    stage.silence = 'No mod has drawn in the band.'
    return
  }
  if (stage.focusedSite === stage.bandSite) blur(stage)
  stage.isBandCollapsed = !stage.isBandCollapsed
}

export function resize(stage: Stage, size: Omit<Extract<Intent, { type: 'resize' }>, 'type'>): void {
  const cells = (asked: number | undefined, now: number): number =>
    asked !== undefined && Number.isFinite(asked) ? Math.min(1000, Math.max(1, Math.floor(asked))) : now
  const { columns, rows, isFullscreen } = stage.window
  stage.window = { columns: cells(size.columns, columns), rows: cells(size.rows, rows), isFullscreen }
  stage.selection = undefined
  stage.paneColumns = cells(size.paneColumns, stage.paneColumns)
  if (size.dockColumns !== undefined) stage.dragged.columns = cells(size.dockColumns, 1)
  placeWaitingPanes(stage)
}
