import type { RenderRequest } from '../host/host-contract.ts'
import type { Component } from '../protocol/component.ts'
import type { Seat } from '../protocol/frame.ts'
import { type Extent, type Room, roomOf, seatIn } from '../protocol/room.ts'
import { bodySize } from '../sites/body-size.ts'
import { sampleProps } from '../catalog/sample-props.ts'
import { raises, SITES } from '../catalog/sites.ts'
import { bandRoom, type PaneSeat, paneSeat, PROMPT_ROWS } from '../sites/seats.ts'
import { besideColumns, footRowsOf, inlineFrameRows } from '../sites/terminal-screen.ts'
import { pluginsHooking } from './hooked.ts'
import { piecesOf, shownRows } from './pieces.ts'
import { type Props, siteId, type SiteRequest } from './site.ts'
import type { Pane, Stage } from './stage.ts'

/** More than any surface shows at once, so that a long conversation costs no more than a short one. */
const TRANSCRIPT_ROWS = 40
const STATUS_LINE_ROWS = 5
const FOOTER_MARGIN = 4
const FLOAT_COLUMNS = 40

const roomFor = ({ surface, paneColumns, device }: Stage): Room | undefined =>
  surface === 'terminal' ? undefined : roomOf(surface, paneColumns, device)

export const viewportOf = (stage: Stage): RenderRequest['viewport'] =>
  roomFor(stage)?.viewport ?? { ...stage.window, columns: stage.viewportColumns }

const viewOf = (stage: Stage): Props => (stage.isTerminal ? { isScrolledBack: stage.scrolledBack > 0 } : {})

function seatPane(stage: Stage, { args, mayFill }: Pane, footRows: number): PaneSeat {
  const forced = stage.options.story.seat
  const hasKeys = stage.holdsKeys(`Pane:${args.id}`) && stage.questions.length === 0
  // The main screen has no window to fill: there the ask only makes the pane as tall as can be.
  const isFull = forced ? forced === 'full' : mayFill && (hasKeys || (stage.isTerminal && !stage.window.isFullscreen))
  const room = roomFor(stage)
  if (room) {
    const asked: Seat | undefined = isFull ? 'full' : (forced ?? (args.placement === 'widget' ? 'widget' : undefined))
    return { ...seatIn(room, asked), viewportColumns: room.viewport.columns }
  }
  const request = { asked: args, dragged: stage.dragged, isFull, hasTabs: stage.placedPanes.length > 1 }
  return paneSeat(stage.window, { ...request, isInline: forced === 'inline' }, footRows)
}

function paneRequest(stage: Stage, { plugin, args }: Pane, { seat, body }: PaneSeat): SiteRequest {
  const title = args.title ?? args.id
  const props = {
    title,
    isFocused: stage.holdsKeys(`Pane:${args.id}`),
    ...(stage.isTerminal && stage.questions.length > 0 && { isPromptCovered: true }),
    bodyColumns: body.columns,
    placement: seat,
    ...(seat === 'widget' && { anchoredEdges: ['bottom', 'right'] }),
    scroll: { offset: 0, bodyRows: body.rows },
    view: viewOf(stage),
  }
  const { backgroundColor } = args
  return { component: 'Pane', requestId: args.id, plugin, props, room: body, seat, title, backgroundColor }
}

function roomOfSite(stage: Stage, component: Component, takenRows: number): Extent {
  const room = roomFor(stage)
  if (room) return bodySize(room, component)
  const { columns, rows } = stage.window
  switch (SITES[component].region) {
    case 'band':
      return bandRoom(stage.window, stage.viewportColumns, takenRows)
    case 'beside-prompt':
      return { columns: Math.floor(columns / 3), rows: PROMPT_ROWS }
    case 'backdrop':
      return { columns, rows }
    case 'prompt':
    case 'footer':
      return { columns: Math.max(1, columns - FOOTER_MARGIN - besideColumns(piecesOf(stage))), rows: STATUS_LINE_ROWS }
    default:
      return { columns: stage.viewportColumns, rows }
  }
}

type LiveProps = (stage: Stage, room: Extent) => Props | false | undefined

const hasBackground = (stage: Stage): boolean =>
  stage.questions.length === 0 && (!stage.isTerminal || stage.window.isFullscreen)
const ambient = (stage: Stage): Props => ({ isWorking: stage.world.isWorking(), view: viewOf(stage) })

/** The sites that are there without being opened, and how their props differ from the samples. Falsy: not now. */
const STANDING: Partial<Record<Component, LiveProps>> = {
  Welcome: () => ({}),
  AbovePrompt: (stage, { rows }) => ({
    ...ambient(stage),
    isCollapsed: stage.isBandCollapsed,
    isFocused: stage.holdsKeys(`AbovePrompt:${SITES.AbovePrompt.requestId}`),
    scroll: { offset: 0, bodyRows: stage.isTerminal ? Math.max(1, rows - 1) : rows },
  }),
  BesidePrompt: stage =>
    hasBackground(stage) && !stage.isBandCollapsed && { ...ambient(stage), floatColumns: FLOAT_COLUMNS },
  Placeholder: stage => stage.draft === '' && stage.world.rows().length === 0 && {},
  StatusLine: stage => ({ text: null, isWorking: stage.world.isWorking() }),
  PromptHint: stage => ({ isDraft: stage.draft !== '', isWorking: stage.world.isWorking() }),
  SessionMode: () => ({ modes: [] }),
  Underlay: stage => hasBackground(stage) && ambient(stage),
  Backdrop: stage => stage.backdrop,
}

function standingRequest(stage: Stage, component: Component, takenRows: number): SiteRequest[] {
  const { requestId } = SITES[component]
  const isMounted = stage.mounts.has(siteId({ component, requestId }))
  const isHooked = pluginsHooking(stage.runtime.registrations, component).length > 0
  if (!raises(stage.surface, component) || !(isMounted || isHooked)) return []
  const room = roomOfSite(stage, component, takenRows)
  const live = STANDING[component]?.(stage, room)
  if (!live && !isMounted) return []
  const sample = sampleProps(component, { plugin: stage.options.mod.name, ...room })
  const keepsSample = isMounted && SITES[component].region === 'footer'
  return [{ component, requestId, props: keepsSample ? sample : { ...sample, ...live }, room }]
}

function transcriptRequests(stage: Stage): SiteRequest[] {
  const all = stage.world.rows().filter(({ component }) => raises(stage.surface, component))
  const extrasAfter = (id?: string): Omit<SiteRequest, 'room'>[] =>
    stage.extraRows.filter(({ after }) => after === id).map(({ request }) => request)
  const rows = [...extrasAfter(), ...all.flatMap(row => [row, ...extrasAfter(siteId(row))])]
  return rows
    .slice(stage.isReplaying ? 0 : -TRANSCRIPT_ROWS)
    .map(row => ({ ...row, room: roomOfSite(stage, row.component, 0) }))
}

/** What hooks draw above a mod's own question. The question itself is the frame's, so it gets no stand-in. */
function questionRequest(stage: Stage): SiteRequest[] {
  const [question] = stage.questions
  const component = 'AskUserQuestion'
  if (!question || pluginsHooking(stage.runtime.registrations, component).length === 0) return []
  const { asked: props } = question
  return [
    { component, requestId: String(props.tool_use_id), props, room: roomOfSite(stage, component, 0), isBare: true },
  ]
}

/** Lays a story's `mount` steps over the sites that are showing anyway, and adds the rest. */
function withMounts(stage: Stage, requests: SiteRequest[]): SiteRequest[] {
  const byId = new Map(requests.map(request => [siteId(request), request]))
  for (const [id, { component, requestId, props }] of stage.mounts) {
    const showing = byId.get(id)
    if (showing) byId.set(id, { ...showing, props: { ...showing.props, ...props } })
    else if (component !== 'Pane') {
      const room = roomOfSite(stage, component, PROMPT_ROWS)
      const sample = sampleProps(component, { plugin: stage.options.mod.name, ...room })
      byId.set(id, { component, requestId, props: { ...sample, ...props }, room })
    }
  }
  return [...byId.values()]
}

/** Every site that should be showing now. Sizes rest on the last measurements, so drawing these may change them. */
export function planSites(stage: Stage): SiteRequest[] {
  const { shownPane, status, questions, placedPanes, paneSite } = stage
  const footRows = footRowsOf(piecesOf(stage), status.size, questions[0])
  const seat = shownPane && seatPane(stage, shownPane, footRows)
  stage.viewportColumns = seat?.viewportColumns ?? stage.window.columns
  const isInline = seat?.seat === 'inline' && paneSite !== undefined
  const takenRows =
    (footRows || PROMPT_ROWS) + (isInline ? inlineFrameRows(shownRows(paneSite), placedPanes.length > 1) : 0)
  const standing = (Object.keys(STANDING) as Component[]).flatMap(each => standingRequest(stage, each, takenRows))
  const pane = shownPane && seat ? [paneRequest(stage, shownPane, seat)] : []
  return withMounts(stage, [...pane, ...standing, ...transcriptRequests(stage), ...questionRequest(stage)])
}
