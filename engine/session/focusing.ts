import type { SiteId } from '../protocol/frame.ts'
import { type Control, isA } from '../sites/controls.ts'
import { inputHolding, type InputState, selectHolding, type SelectState } from '../sites/fields.ts'
import { type Stop, stepRing, stopOf } from '../sites/focus-ring.ts'
import { belongsTo, PERSON, reveal, type Denial, denialOf, type Mover } from './scrolling.ts'
import type { Site } from './site.ts'
import type { Stage } from './stage.ts'

function stopAt(site: Site, { path }: Control): Stop | undefined {
  const index = site.stops.findIndex(each => each.path === path)
  const control = site.stops[index]
  return control && stopOf(control, index)
}

async function landRing(stage: Stage, site: Site, stop: Stop): Promise<void> {
  const before = site.ringControl
  site.ring = stop
  const control = site.ringControl
  if (!control) return
  if (isA(control, 'Input') && control !== before) {
    site.setField(control, inputHolding((site.fieldOf(control) as InputState).text))
  }
  if (isA(control, 'Select')) {
    site.setField(control, selectHolding(control.node, (site.fieldOf(control) as SelectState).value, stage.isTerminal))
  }
  await reveal(stage, site, control.path)
}

/** Raises `ui.focus`, and puts the ring where the hooks leave it. */
export async function moveRing(stage: Stage, site: Site, stop: Stop, mover?: Mover): Promise<Denial> {
  const origin = mover ? { kind: 'plugin', name: mover.plugin } : PERSON
  const floor = async ({ input }: { input: unknown }): Promise<Denial> => {
    const { plugin, element } = input as { plugin?: string; element?: string }
    const isRewritten = stop.kind === 'control' && element !== undefined && element !== stop.key
    const other = isRewritten ? ownStop(site, String(plugin), element) : undefined
    const landed = isRewritten ? other && stopAt(site, other) : stop
    if (!landed) return { deny: `${plugin} draws no "${element}" here` }
    if (!stage.focus.isOn(site.id)) return { deny: 'the site no longer holds the keyboard' }
    await landRing(stage, site, landed)
    return {}
  }
  const element = stop.kind === 'control' && { plugin: stop.plugin, element: stop.key }
  const input = { ...site.address, ...element, origin }
  if (!site.isWindowed) return floor({ input })
  return denialOf(await stage.mods.runtime.raise('ui.focus', input, { floor, plugins: mover?.heardBy }))
}

/** Gives a site the keys. The ring starts on an `autoFocus` element; failing that the band's starts on its first. */
export async function focusSite(stage: Stage, siteId: SiteId): Promise<void> {
  if (stage.focus.isOn(siteId)) return
  stage.focus.giveTo(siteId)
  await stage.work.drawn()
  const site = stage.sites.get(siteId)
  if (!site || site.ring || !stage.focus.isOn(siteId)) return
  const auto = site.stops.find(({ node }) => 'autoFocus' in node.props && node.props.autoFocus)
  const first = auto ?? (site.request.component === 'AbovePrompt' ? site.stops[0] : undefined)
  const stop = first && stopAt(site, first)
  if (stop) await moveRing(stage, site, stop, auto && { plugin: auto.plugin })
}

export const hasRing = (stage: Stage, site: Site, { path }: Control): boolean =>
  stage.focus.isOn(site.id) && site.ringControl?.path === path

/** The person puts the ring on a control, as a click on a field does. */
export async function focusControl(stage: Stage, site: Site, control: Control): Promise<void> {
  if (hasRing(stage, site, control)) return
  const stop = stopAt(site, control)
  stage.focus.giveTo(site.id)
  if (stop) await moveRing(stage, site, stop)
}

function frameStops(stage: Stage, site: Site): Stop[] {
  if (site.request.component !== 'Pane' || !stage.isTerminal) return []
  const others = site.request.seat === 'full' ? [] : stage.panes.placed.filter(pane => pane !== stage.panes.shown)
  return [...others.map(({ args }): Stop => ({ kind: 'tab', id: args.id })), { kind: 'close' }]
}

/** Tab goes on to the other panes' tabs and the close mark. The arrows keep to the mod's own controls. */
export async function walkRing(stage: Stage, site: Site, direction: 1 | -1, by: 'tab' | 'arrow'): Promise<void> {
  const stops = [...site.stops.map(stopOf), ...(by === 'tab' ? frameStops(stage, site) : [])]
  const stop = stepRing(stops, site.ring, direction)
  if (stop) await moveRing(stage, site, stop)
  else
    stage.report.explainSilence(
      'The tree fits, so the arrows move the focus ring instead of scrolling, and it has no stops.',
    )
}

export type FocusArgs = { requestId: string; key: string }

/** How long `$.ui.focus` waits for a drawing to bring its element. */
const ELEMENT_WAIT_MS = 3000

const ownStop = (site: Site, plugin: string, key: string): Control | undefined =>
  site.stops.find(each => each.plugin === plugin && each.key === key)

async function awaitStop({ mods, work }: Stage, site: Site, plugin: string, key: string): Promise<void> {
  const arrival = new AbortController()
  const look = (): void => void (ownStop(site, plugin, key) && arrival.abort())
  site.onShown.add(look)
  await mods.world.clock.sleep(ELEMENT_WAIT_MS, arrival.signal).catch(() => {})
  site.onShown.delete(look)
  await work.drawn()
}

/** `$.ui.focus`. A drawing cannot wait on itself. */
export async function focusFor(stage: Stage, mover: Mover, args: FocusArgs, isDrawing: boolean): Promise<Denial> {
  const { plugin } = mover
  await stage.work.drawn()
  const site = stage.focus.site
  if (site?.request.requestId !== args.requestId || !belongsTo(site, plugin)) {
    return { deny: `"${args.requestId}" is not a site of ${plugin} that holds the keyboard` }
  }
  if (!isDrawing && !ownStop(site, plugin, args.key)) await awaitStop(stage, site, plugin, args.key)
  if ((site.ringControl?.plugin ?? plugin) !== plugin)
    return { deny: 'an element of another plugin holds the keyboard' }
  const control = ownStop(site, plugin, args.key)
  const stop = control && stopAt(site, control)
  if (!stop) return { deny: `${plugin} draws no "${args.key}" that the ring can stop on` }
  return moveRing(stage, site, stop, mover)
}
