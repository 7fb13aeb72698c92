import type { FloorCall } from '../host/host-contract.ts'
import type { Surface } from '../protocol/surface.ts'
import { hasFullSeat } from '../sites/seats.ts'
import { focusSite } from './focusing.ts'
import { unmountSite } from './arrange-sites.ts'
import { PERSON } from './scrolling.ts'
import type { Props } from './site.ts'
import type { Shared, Stage } from './stage.ts'
import type { Closing, OpenArgs } from './state/panes.ts'
import type { Resize } from './state/window.ts'

export type CloseInput = { id: string } & Closing

const UNLOAD = { kind: 'unload' }
const NUDGE = { columns: 4, rows: 1 }

export const paneId = (id: string): string => `Pane:${id}`

export function waitingReason({ panes, stages }: Shared, id: string): string {
  if (stages.surfaces.length === 0) return 'no-surface: no app has attached yet, and the pane waits for one'
  const { columns } = stages.own.window.size
  return `nobody asked for pane "${id}", so it waits for a terminal of ${panes.leastColumns(id)} columns; this one has ${columns}`
}

/** Shows a pane. Where the one that it replaces had the keys, it gets them. */
export function showPane({ panes, stages, work }: Shared, id: string): void {
  const before = panes.shown?.args.id
  if (id === before || !panes.find(id)?.isPlaced) return
  panes.show(id)
  for (const stage of stages.all) {
    if (before !== undefined && stage.focus.isOn(paneId(before))) work.launch(focusSite(stage, paneId(id)))
  }
}

function placePane(shared: Shared, id: string): void {
  const { panes, stages } = shared
  panes.place(id)
  const shown = panes.shown?.args.id
  // As recorded, a new pane opens behind one that has the terminal's keys.
  if (shown === undefined || !stages.on('terminal')?.focus.isOn(paneId(shown))) showPane(shared, id)
}

/** Seats the panes that some surface now has room for. */
export function placeWaitingPanes(shared: Shared): void {
  const { panes, stages } = shared
  for (const { isPlaced, args } of panes.all) {
    const hasRoom = (surface: Surface): boolean =>
      surface !== 'terminal' || stages.own.window.size.columns >= panes.leastColumns(args.id)
    if (!isPlaced && stages.surfaces.some(hasRoom)) placePane(shared, args.id)
  }
}

/** `$.ui.open`. With `wait`, it resolves when the pane has closed. */
export function openPane(
  stage: Stage,
  plugin: string,
  args: OpenArgs,
  { isAnswering = false, signal }: Partial<FloorCall>,
): Props | Promise<Props> {
  const { panes, work, focus, prompt, notices } = stage
  const { id } = args
  const isNew = !panes.find(id)
  const pane = panes.open(plugin, args, isAnswering)
  if (isAnswering && !pane.isPlaced) placePane(stage, id)
  placeWaitingPanes(stage)
  if (!pane.isPlaced) {
    // A pane that is waited for opens now or never.
    if (args.wait && isNew) removePane(stage, { id, origin: UNLOAD })
    return { isPlaced: false, reason: waitingReason(stage, id) }
  }

  const asksKeys = args.focus || (args.placement === 'full' && hasFullSeat(stage.surface) && isAnswering)
  if (asksKeys && focus.isAtPrompt && prompt.isEmpty && !notices.question) {
    showPane(stage, id)
    work.launch(focusSite(stage, paneId(id)))
  }
  if (!args.wait) return { isPlaced: true }
  // The call is aborted when a reload ends the copy of the mod that made it.
  signal?.addEventListener('abort', () => removePane(stage, { id, origin: UNLOAD }))
  return panes.closed(id).then(closing => ({ isPlaced: true, ...closing }))
}

/** The floor of `ui.close`. */
export function removePane({ panes, stages, extras }: Shared, { id, origin, value }: CloseInput): void {
  if (!panes.find(id)) return
  extras.unmount(paneId(id))
  // A pane that is opened again starts afresh, even within the same hook.
  for (const stage of stages.all) {
    if (stage.focus.isOn(paneId(id))) stage.focus.blur()
    const site = stage.sites.get(paneId(id))
    if (site) unmountSite(stage, site)
  }
  panes.close(id, { origin, ...(value !== undefined && { value }) })
}

/** The person's close. The keys go back to the prompt even when a hook keeps the pane open. */
export async function closeByHand({ panes, focus, mods, report }: Stage, id: string): Promise<void> {
  if (!panes.find(id)) return
  report.addDeed({ type: 'close-pane', id })
  if (focus.isOn(paneId(id))) focus.blur()
  await mods.runtime.raise('ui.close', { id, origin: PERSON })
}

/** `pane:grow` and `pane:shrink`. */
export function nudgePane({ sites, window, isTerminal }: Stage, direction: 1 | -1): void {
  const { request, body } = sites.pane ?? {}
  if (!isTerminal || !body) return
  if (request?.seat === 'dock') window.dragPane({ columns: body.columns + direction * NUDGE.columns })
  if (request?.seat === 'inline') window.dragPane({ rows: Math.max(1, body.rows + direction * NUDGE.rows) })
}

export function toggleBand({ sites, focus, window, report }: Stage): void {
  if (!sites.band) return report.explainSilence('No mod has drawn in the band.')
  if (focus.site === sites.band) focus.blur()
  window.toggleBand()
}

export function resize(stage: Stage, size: Resize): void {
  stage.window.resize(size)
  stage.pointer.select(undefined)
  placeWaitingPanes(stage)
}
