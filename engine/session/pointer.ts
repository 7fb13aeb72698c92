import type { Mark } from '../protocol/frame.ts'
import { contains } from '../protocol/geometry.ts'
import type { Spot } from '../protocol/intent.ts'
import type { InputNode, MarkdownNode, SelectNode } from '../protocol/tree.ts'
import { type Control, controlAt, isA } from '../sites/controls.ts'
import { type InputState, optionOnRow, placeCursor, selectHolding, type SelectState } from '../sites/fields.ts'
import { shownBox } from '../sites/hit-test.ts'
import { offsetOfThumb, pressBar } from '../sites/scroll.ts'
import { selectionOf } from '../sites/selection.ts'
import { focusControl, focusSite, hasRing, moveRing } from './focusing.ts'
import { cellIn, clientAt, isInBody, locate, movePointer, pointAtClient, wholeCell } from './locate.ts'
import { metricsOf, windowOf } from './measure-site.ts'
import { submitTicked, tick } from './notices.ts'
import { closeByHand, showPane, toggleBand } from './panes.ts'
import { scrollSite } from './scrolling.ts'
import type { Site } from './site.ts'
import type { Stage } from './stage.ts'
import type { Hit } from './state/pointer.ts'
import { pick, press } from './work-control.ts'

const HELD = { button: 'left' }
const BACKDROP_STEPS = 64

/** A pane's divider or top border, and the blank row under the dock, take neither the wheel nor the keys. */
const isOnRim = ({ site, cell, mark }: Hit): boolean =>
  mark?.kind === 'edge' || (site?.request.seat === 'dock' && cell.row >= site.body.rows)

export async function turnWheel(stage: Stage, by: number, at: Spot): Promise<void> {
  const hit = await locate(stage, at)
  const { site, cell } = hit
  if (site?.isWindowed && !isOnRim(hit)) return scrollSite(stage, site, { by: () => by, pointer: wholeCell(cell) })
  stage.report.explainSilence(
    'The pointer is over no pane or band, so the wheel is the transcript’s and raises no ui.scroll.',
  )
  const isOverTranscript = 'screen' in at && stage.window.screen && contains(stage.window.screen.transcript, at.screen)
  if (isOverTranscript) stage.window.scrollBack(-by)
}

/** On its main screen the terminal keeps clicks and moves for its own selecting. */
function isDeaf(stage: Stage): boolean {
  const isMainScreen = stage.isTerminal && !stage.window.size.isFullscreen
  if (isMainScreen)
    stage.report.explainSilence('The terminal’s main screen takes no clicks or hover. Use keys, or a press step.')
  return isMainScreen
}

async function dragThumb(stage: Stage, site: Site, grip: number, at: Spot): Promise<void> {
  const by = offsetOfThumb(cellIn(site, at), grip, await windowOf(stage, site)) - site.offset
  if (by !== 0) await scrollSite(stage, site, { by: () => by })
}

function dragEdge(stage: Stage, { request, body }: Site, at: Spot): void {
  if (!('screen' in at) || !stage.window.screen?.pane) return
  if (request.seat === 'dock') stage.window.dragPane({ columns: stage.window.size.columns - at.screen.column - 1 })
  else stage.window.dragPane({ rows: Math.max(1, body.rows + stage.window.screen.pane.top - at.screen.row) })
}

export async function pointerDown(stage: Stage, at: Spot): Promise<void> {
  if (isDeaf(stage)) return
  const hit = await locate(stage, at)
  if (!hit.isOnScrollBar) stage.pointer.select(undefined)
  const { site } = hit
  const client = clientAt(hit)
  const drag = stage.pointer.press({ from: at, hit, hasMoved: false, client })
  if (client) {
    // In the full seat a Client is a stop of the ring. Anywhere else it takes the keys from its site.
    const control = site?.request.seat === 'full' && controlAt(site.controls, hit.path)
    if (site && control) await focusControl(stage, site, control)
    else stage.focus.giveToClient(client)
    await pointAtClient(stage, client, { type: 'down', ...HELD }, at)
  } else if (site && hit.isOnScrollBar) {
    const pressed = pressBar(hit.cell, site.offset, await windowOf(stage, site))
    if ('by' in pressed) return scrollSite(stage, site, { by: () => pressed.by })
    drag.grip = pressed.grip
    if (!pressed.isOnThumb) await dragThumb(stage, site, pressed.grip, at)
  }
}

export async function pointerMove(stage: Stage, at: Spot): Promise<void> {
  const { drag } = stage.pointer
  if (isDeaf(stage)) return
  if (!drag) return movePointer(stage, at)
  const { site, mark, cell } = drag.hit
  const whereIs = (spot: Spot): string => JSON.stringify(wholeCell('screen' in spot ? spot.screen : spot.cell))
  drag.hasMoved ||= whereIs(at) !== whereIs(drag.from)
  if (drag.client) await pointAtClient(stage, drag.client, { type: 'move', ...HELD }, at)
  else if (site && drag.grip !== undefined) await dragThumb(stage, site, drag.grip, at)
  else if (site && mark?.kind === 'edge' && drag.hasMoved) dragEdge(stage, site, at)
  else if (site && stage.isTerminal && drag.hasMoved && isInBody(site, cell) && !drag.hit.isOnScrollBar) {
    stage.pointer.select({ site, cells: selectionOf(cell, cellIn(site, at), site.body) })
  }
}

async function clickMark(stage: Stage, { kind, id = '' }: Mark): Promise<void> {
  if (kind === 'close' && stage.panes.shown) await closeByHand(stage, stage.panes.shown.args.id)
  if (kind === 'tab') showPane(stage, id)
  if (kind === 'band-toggle') toggleBand(stage)
  const { question } = stage.notices
  if (kind === 'submit') submitTicked(question)
  if (kind === 'option' && question?.ticked) tick(question, id)
  else if (kind === 'option') question?.settle(id)
}

/** The first click gives a field the ring. The terminal takes a second as a place for the cursor, and raises again. */
async function clickInput(stage: Stage, site: Site, control: Control<InputNode>, { cell }: Hit): Promise<void> {
  if (!stage.isTerminal || !site.ring || !hasRing(stage, site, control)) return focusControl(stage, site, control)
  const box = shownBox(await metricsOf(stage, site), control.path, site.offset)
  const inField = { column: cell.column - (box?.left ?? 0), row: cell.row - (box?.top ?? 0) }
  site.setField(control, placeCursor(control.node, site.fieldOf(control) as InputState, inField, box?.rowStarts))
  await moveRing(stage, site, site.ring)
}

async function clickSelect(stage: Stage, site: Site, control: Control<SelectNode>, { cell }: Hit): Promise<void> {
  if (!stage.isTerminal || !hasRing(stage, site, control)) return focusControl(stage, site, control)
  const state = site.fieldOf(control) as SelectState
  const row = cell.row - (shownBox(await metricsOf(stage, site), control.path, site.offset)?.top ?? 0)
  if (row === 0) site.setField(control, selectHolding(control.node, state.value, !state.isOpen))
  else await pick(stage, site, control, optionOnRow(control.node, state, row))
}

/** The link under a click, if the Markdown's mod answers it. */
async function linkUnder(
  stage: Stage,
  site: Site,
  { node, path }: Control<MarkdownNode>,
  { cell }: Hit,
): Promise<string | undefined> {
  const metrics = await metricsOf(stage, site)
  const box = shownBox(metrics, path, site.offset)
  const href = box && metrics.linkAt?.(path, { column: cell.column - box.left, row: cell.row - box.top })
  return href !== undefined && (node.props.pressableLinks?.includes(href) ?? true) ? href : undefined
}

async function clickBackdrop(stage: Stage, { request, body }: Site, { cell }: Hit): Promise<void> {
  const stepped = (share: number): number =>
    Math.round(Math.min(1, Math.max(0, share)) * BACKDROP_STEPS) / BACKDROP_STEPS
  const { component, requestId, props } = request
  const where = { x: stepped(cell.column / body.columns), y: stepped(cell.row / body.rows) }
  await stage.mods.runtime.raise('ui.pointer', {
    surface: stage.surface,
    component,
    requestId,
    scene: props.scene,
    type: 'click',
    ...where,
  })
}

async function click(stage: Stage, hit: Hit): Promise<void> {
  const { site, mark } = hit
  if (mark) return clickMark(stage, mark)
  const control = site && controlAt(site.controls, hit.path)
  if (site && isA(control, 'Button')) return press(stage, site, control)
  if (site && isA(control, 'Input')) return clickInput(stage, site, control, hit)
  if (site && isA(control, 'Select')) return clickSelect(stage, site, control, hit)
  const href = site && isA(control, 'Markdown') ? await linkUnder(stage, site, control, hit) : undefined
  if (site && isA(control, 'Markdown') && href !== undefined) return press(stage, site, control, href)
  if (site?.request.component === 'Backdrop') return clickBackdrop(stage, site, hit)
  stage.report.explainSilence('No control is there, so the click only decides who has the keys.')
  if (!site?.isWindowed) return stage.focus.blur()
  if (!isOnRim(hit)) await focusSite(stage, site.id)
}

export async function pointerUp(stage: Stage, at: Spot): Promise<void> {
  const drag = stage.pointer.release()
  if (!drag) return
  if (drag.client) return pointAtClient(stage, drag.client, { type: 'up', ...HELD }, at)
  if (drag.hit.isOnScrollBar) return
  if (!drag.hasMoved) return click(stage, drag.hit)
  const { selection } = stage.pointer
  if (selection) stage.pointer.keepText((await metricsOf(stage, selection.site)).textOf?.(selection.cells))
}
