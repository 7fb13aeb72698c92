import type { Viewport } from '../host/host-contract.ts'
import type { Component } from '../protocol/component.ts'
import type { Seat } from '../protocol/frame.ts'
import { type Extent, MENU_LABEL, type Room, roomOf, seatIn } from '../protocol/room.ts'
import { bodySize } from '../sites/body-size.ts'
import { isA } from '../sites/controls.ts'
import { sampleProps } from '../catalog/sample-props.ts'
import { raises, SITES } from '../catalog/sites.ts'
import { bandRoom, hasFullSeat, type PaneSeat, paneSeat, PROMPT_ROWS } from '../sites/seats.ts'
import { besideColumns, footRowsOf, inlineFrameRows, modeLabelColumns } from '../sites/terminal-screen.ts'
import { standIn } from '../sites/stand-ins/stand-in.ts'
import { HOME } from '../world/setting.ts'
import type { TranscriptRow } from '../world/world-contract.ts'
import { commandRowOf, shownMenu } from './completions.ts'
import { pluginsHooking } from './hooked.ts'
import { piecesOf, shownRows } from './pieces.ts'
import { type Props, siteId, type SiteRequest } from './site.ts'
import type { Stage } from './stage.ts'
import type { Pane } from './state/panes.ts'
import { sceneProps } from './theme-calls.ts'

/** More than any surface shows at once, so that a long conversation costs no more than a short one. */
const TRANSCRIPT_ROWS = 40
const STATUS_LINE_ROWS = 5
const FOOTER_MARGIN = 4
const FLOAT_COLUMNS = 40
/** As recorded, a question of any height takes this many more rows from the band than the prompt did. */
const QUESTION_ROWS = 2

const roomFor = ({ surface, window, device }: Stage): Room | undefined =>
  surface === 'terminal' ? undefined : roomOf(surface, window.paneColumns, device)

export const viewportOf = (stage: Stage): Viewport =>
  roomFor(stage)?.viewport ?? { ...stage.window.size, columns: stage.window.viewportColumns }

const viewOf = (stage: Stage): Props =>
  stage.isTerminal && stage.window.size.isFullscreen ? { isScrolledBack: stage.window.scrolledBack > 0 } : {}

function seatPane(stage: Stage, { args, mayFill }: Pane, footRows: number): PaneSeat {
  const forced = stage.options.story.seat
  const hasKeys = stage.focus.isOn(`Pane:${args.id}`) && !stage.notices.question
  // The main screen has no window to fill: there the ask only makes the pane as tall as can be.
  const isFull = forced
    ? forced === 'full'
    : mayFill && hasFullSeat(stage.surface) && (hasKeys || (stage.isTerminal && !stage.window.size.isFullscreen))
  const room = roomFor(stage)
  if (room) {
    const asked: Seat | undefined = isFull ? 'full' : (forced ?? (args.placement === 'widget' ? 'widget' : undefined))
    return { ...seatIn(room, asked), viewportColumns: room.viewport.columns }
  }
  const request = { asked: args, dragged: stage.window.dragged, isFull, hasTabs: stage.panes.placed.length > 1 }
  return paneSeat(stage.window.size, { ...request, isInline: forced === 'inline' }, footRows)
}

function isPromptCovered({ isTerminal, notices, focus: { site } }: Stage): boolean {
  const isInBandField = site?.request.component === 'AbovePrompt' && isA(site.ringControl, 'Input')
  return isTerminal && (notices.question !== undefined || isInBandField)
}

function paneRequest(stage: Stage, { plugin, args }: Pane, { seat, body }: PaneSeat): SiteRequest {
  const title = args.title ?? args.id
  const props = {
    title,
    isFocused: stage.focus.isOn(`Pane:${args.id}`),
    ...(isPromptCovered(stage) && { isPromptCovered: true }),
    bodyColumns: body.columns,
    placement: seat,
    ...(seat === 'widget' && { anchoredEdges: ['bottom', 'right'] }),
    scroll: { offset: 0, bodyRows: body.rows },
    view: viewOf(stage),
  }
  const { backgroundColor } = args
  return { component: 'Pane', requestId: args.id, plugin, props, room: body, seat, title, backgroundColor }
}

export const footerColumns = (stage: Stage): number =>
  Math.max(1, stage.window.size.columns - FOOTER_MARGIN - besideColumns(piecesOf(stage)))

function roomOfSite(stage: Stage, component: Component, takenRows: number): Extent {
  const room = roomFor(stage)
  if (room) return bodySize(room, component)
  const { columns, rows } = stage.window.size
  switch (SITES[component].region) {
    case 'band':
      return bandRoom(stage.window.size, stage.window.viewportColumns, takenRows)
    case 'beside-prompt':
      return { columns: Math.floor(columns / 3), rows: PROMPT_ROWS }
    case 'backdrop':
      return { columns, rows }
    case 'prompt':
    case 'footer': {
      const hint = stage.sites.shown.find(({ request }) => request.component === 'PromptHint')
      const footer = footerColumns(stage)
      const label = component === 'PromptHint' ? modeLabelColumns(footer, hint?.unsharedColumns ?? 0) : 0
      return { columns: Math.max(1, footer - label), rows: STATUS_LINE_ROWS }
    }
    default:
      return { columns: stage.window.viewportColumns, rows }
  }
}

type LiveProps = (stage: Stage, room: Extent) => Props | false | undefined

const hasBackground = (stage: Stage): boolean =>
  !stage.notices.question && (!stage.isTerminal || stage.window.size.isFullscreen)
const ambient = (stage: Stage): Props => ({ isWorking: stage.mods.world.isWorking(), view: viewOf(stage) })

/** The sites that are there without being opened, and how their props differ from the samples. Falsy: not now. */
const STANDING: Partial<Record<Component, LiveProps>> = {
  Welcome: ({ mods }) => ({ cwd: mods.world.cwd.replace(HOME, '~') }),
  AbovePrompt: (stage, { rows }) => ({
    ...ambient(stage),
    isCollapsed: stage.window.isBandCollapsed,
    isFocused: stage.focus.isOn(`AbovePrompt:${SITES.AbovePrompt.requestId}`),
    scroll: { offset: 0, bodyRows: stage.isTerminal ? Math.max(0, rows - 1) : rows },
  }),
  BesidePrompt: stage =>
    hasBackground(stage) && !stage.window.isBandCollapsed && { ...ambient(stage), floatColumns: FLOAT_COLUMNS },
  Placeholder: ({ prompt, mods: { world } }) =>
    prompt.isEmpty && !prompt.ghost && world.rows().length === 0 && { sessionId: world.sessionId(), file: null },
  StatusLine: stage => ({ text: null, isWorking: stage.mods.world.isWorking() }),
  PromptHint: stage => ({
    isDraft: !stage.prompt.isEmpty,
    ...(stage.isTerminal && stage.prompt.text.startsWith('!') && { isShellMode: true }),
    isWorking: stage.mods.world.isWorking(),
  }),
  SessionMode: () => ({ modes: [] }),
  Underlay: stage => hasBackground(stage) && ambient(stage),
  Backdrop: sceneProps,
}

function standingRequest(stage: Stage, component: Component, takenRows: number): SiteRequest[] {
  const { requestId } = SITES[component]
  const isMounted = stage.extras.mounts.has(siteId({ component, requestId }))
  const isHooked = pluginsHooking(stage.mods.runtime.registrations, component).length > 0
  if (!raises(stage.surface, component) || !(isMounted || isHooked)) return []
  const room = roomOfSite(stage, component, takenRows)
  const live = STANDING[component]?.(stage, room)
  if (!live && !isMounted) return []
  const sample = sampleProps(component, { plugin: stage.options.mod.name, ...room })
  const keepsSample = isMounted && SITES[component].region === 'footer'
  return [{ component, requestId, props: keepsSample ? sample : { ...sample, ...live }, room }]
}

function transcriptRequests(stage: Stage): SiteRequest[] {
  const { world } = stage.mods
  const isRaised = ({ component }: TranscriptRow): boolean => raises(stage.surface, component)
  const requestOf = ({ isUnhooked, ...row }: TranscriptRow): Omit<SiteRequest, 'room'> =>
    isUnhooked ? { ...row, own: standIn(row.component, row.props, stage.surface) } : row
  const extrasAfter = (id?: string): Omit<SiteRequest, 'room'>[] =>
    stage.extras.rows.filter(({ after }) => after === id).map(({ request }) => request)
  const past = world.rows().filter(isRaised)
  const rows = [
    ...extrasAfter(),
    ...past.flatMap(row => [requestOf(row), ...extrasAfter(siteId(row))]),
    ...world.workingRows().filter(isRaised),
  ]
  return rows.slice(stage.work.isReplaying ? 0 : -TRANSCRIPT_ROWS).map(row => {
    const onScreen = stage.sites.get(siteId(row))?.onScreen
    const props = onScreen === undefined ? row.props : { ...row.props, onScreen }
    return { ...row, props, room: roomOfSite(stage, row.component, 0) }
  })
}

function menuRequests(stage: Stage): SiteRequest[] {
  if (pluginsHooking(stage.mods.runtime.registrations, 'CommandRow').length === 0) return []
  const room = { columns: MENU_LABEL.columns, rows: 1 }
  return shownMenu(stage).flatMap(({ command }, menuRow) =>
    command ? { ...commandRowOf(command), room, menuRow } : [],
  )
}

/** What hooks draw above a mod's own question. The question itself is the frame's, so it gets no stand-in. */
function questionRequest(stage: Stage): SiteRequest[] {
  const { question } = stage.notices
  const component = 'AskUserQuestion'
  if (!question || pluginsHooking(stage.mods.runtime.registrations, component).length === 0) return []
  const { asked: props } = question
  return [
    { component, requestId: String(props.tool_use_id), props, room: roomOfSite(stage, component, 0), isBare: true },
  ]
}

/** Lays a story's `mount` steps over the sites that are showing anyway, and adds the rest. */
function withMounts(stage: Stage, requests: SiteRequest[]): SiteRequest[] {
  const byId = new Map(requests.map(request => [siteId(request), request]))
  for (const [id, { component, requestId, props }] of stage.extras.mounts) {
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
  const { status, question } = stage.notices
  const { shown: shownPane, placed: placedPanes } = stage.panes
  const paneSite = stage.sites.pane
  const footRows = footRowsOf(piecesOf(stage), status.length)
  const seat = shownPane && seatPane(stage, shownPane, question ? 0 : footRows)
  stage.window.seatPane(seat?.viewportColumns)
  const isInline = seat?.seat === 'inline' && paneSite !== undefined
  const takenRows =
    footRows +
    (question ? QUESTION_ROWS : 0) +
    (isInline ? inlineFrameRows(shownRows(paneSite), placedPanes.length > 1) : 0)
  const standing = (Object.keys(STANDING) as Component[]).flatMap(each => standingRequest(stage, each, takenRows))
  const pane = shownPane && seat ? [paneRequest(stage, shownPane, seat)] : []
  return withMounts(stage, [
    ...pane,
    ...standing,
    ...transcriptRequests(stage),
    ...questionRequest(stage),
    ...menuRequests(stage),
  ])
}
