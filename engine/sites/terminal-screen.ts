import stringWidth from 'string-width'
import type { Component } from '../protocol/component.ts'
import type { Mark, PaneTab, Question, Screen, Seat, SiteId } from '../protocol/frame.ts'
import type { Rect } from '../protocol/geometry.ts'
import { type Extent, MENU_LABEL } from '../protocol/room.ts'
import { SITES } from '../catalog/sites.ts'
import { clamp } from '../protocol/clamp.ts'
import type { Window } from './seats.ts'

/** A site at the size that it shows at. */
export type Piece = Extent & { id: SiteId; component: Component; menuRow?: number }

export type ScreenParts = {
  window: Window
  viewportColumns: number
  pieces: Piece[]
  seat?: Seat
  tabs: PaneTab[]
  band: 'open' | 'overflowing' | 'collapsed'
  statusRows: number
  question?: Question
  menuRows: number
  /** Rows that the person has scrolled the transcript up from its foot. */
  scrolledBack: number
}

export type Arrangement = { screen: Screen; bodies: Map<SiteId, Rect>; mostScrollBack: number }

/**
 * The rows of Claude Code's start-up banner, by the narrowest terminal that each holds for. On the main screen the
 * sites follow straight on from it, so our own banner is as tall.
 */
const BANNER_ROWS = [
  [212, 7],
  [110, 8],
  [74, 9],
  [57, 10],
  [50, 12],
  [46, 13],
  [0, 14],
] as const
const FULLSCREEN_BANNER_ROWS = 4
const FOOTER_INDENT = 2
const MODE_LABEL_COLUMNS = 18
const ON_HINT_ROW: Component[] = ['PromptHint', 'SessionMode']

/** These rows belong to the one above them, with no blank between. */
export const isAttached = (component: Component): boolean =>
  ['ToolResult', 'ToolProgress', 'CommandOutput', 'Placed'].includes(component)

/** The mode's label and a PromptHint share a row, and each gives up its share of what does not fit. */
export const modeLabelColumns = (footer: number, hint: number): number =>
  Math.min(MODE_LABEL_COLUMNS, Math.round((MODE_LABEL_COLUMNS * footer) / (MODE_LABEL_COLUMNS + hint)))

const total = (pieces: Piece[]): number => pieces.reduce((sum, { rows }) => sum + rows, 0)
const inRegion = (pieces: Piece[], region: string): Piece[] =>
  pieces.filter(({ component, menuRow }) => SITES[component].region === region && menuRow === undefined)
const hintRows = (pieces: Piece[]): number =>
  Math.max(1, ...pieces.filter(({ component }) => ON_HINT_ROW.includes(component)).map(({ rows }) => rows))

/** The rows from the prompt's upper rule to the foot of the screen. */
export function footRowsOf(pieces: Piece[], statusRows: number): number {
  const stacked = inRegion(pieces, 'footer').filter(({ component }) => !ON_HINT_ROW.includes(component))
  return 3 + statusRows + total(stacked) + hintRows(pieces)
}

/** The columns that the prompt and its footer give up to the cells beside them. */
export const besideColumns = (pieces: Piece[]): number =>
  inRegion(pieces, 'beside-prompt').reduce((sum, { columns }) => sum + (columns > 0 ? columns + 1 : 0), 0)

export const inlineFrameRows = (bodyRows: number, hasTabs: boolean): number => bodyRows + (hasTabs ? 3 : 2)

function tabMarks(tabs: PaneTab[], start: number, end: number, top: number): Mark[] {
  let left = start
  return (tabs.length > 1 ? tabs : []).map(({ id, title }) => {
    const rect = { left, top, columns: clamp(stringWidth(title) + 2, 0, end - left), rows: 1 }
    left += rect.columns + 1
    return { kind: 'tab', id, rect }
  })
}

function placePane({ window, seat, tabs }: ScreenParts, pane: Piece, top: number, into: Arrangement): void {
  const { columns } = window
  const { screen, bodies } = into
  const close = (left: number, row: number): Mark => ({ kind: 'close', rect: { left, top: row, columns: 3, rows: 1 } })
  if (seat === 'inline') {
    const rows = inlineFrameRows(pane.rows, tabs.length > 1)
    screen.pane = { left: 0, top, columns, rows }
    bodies.set(pane.id, { left: 2, top: top + rows - 1 - pane.rows, columns: pane.columns, rows: pane.rows })
    screen.marks.push({ kind: 'edge', rect: { ...screen.pane, rows: 1 } }, close(columns - 5, top))
    screen.marks.push(...tabMarks(tabs, 2, columns - 2, top + 1))
    return
  }
  const left = columns - pane.columns
  bodies.set(pane.id, { left, top: 1, columns: pane.columns, rows: pane.rows })
  screen.marks.push(close(columns - 3, 0))
  if (seat === 'full') {
    screen.pane = { left, top: 0, columns, rows: window.rows }
    return
  }
  screen.pane = { left: left - 1, top: 0, columns: pane.columns + 1, rows: Math.min(window.rows, pane.rows + 2) }
  screen.marks.push({ kind: 'edge', rect: { ...screen.pane, columns: 1 } }, ...tabMarks(tabs, left, columns - 3, 0))
}

function placeFoot({ window, pieces, statusRows }: ScreenParts, top: number, { screen, bodies }: Arrangement): void {
  const [beside] = inRegion(pieces, 'beside-prompt')
  const columns = window.columns - besideColumns(pieces)
  const footer = { left: FOOTER_INDENT, columns: Math.max(1, columns - 2 * FOOTER_INDENT) }
  screen.prompt = { left: 0, top, columns, rows: 3 }
  screen.status = { ...footer, top: top + 3, rows: statusRows }
  for (const { id } of inRegion(pieces, 'prompt')) bodies.set(id, { ...footer, top: top + 1, rows: 1 })
  const isAboveHint = ({ component }: Piece): boolean => component === 'StatusLine'
  const hintTop = top + 3 + statusRows + total(pieces.filter(isAboveHint))
  let row = hintTop + hintRows(pieces)
  for (const piece of inRegion(pieces, 'footer')) {
    const { id, component, rows } = piece
    const body = { left: footer.left, top: hintTop, columns: piece.columns, rows }
    if (component === 'SessionMode')
      Object.assign(body, { left: columns - FOOTER_INDENT - piece.columns, top: top + 3 + statusRows })
    else if (isAboveHint(piece)) body.top -= rows
    else if (component === 'PromptHint') {
      screen.modeLabel = { ...body, columns: footer.columns - piece.columns, rows: 1 }
      body.left += screen.modeLabel.columns
    } else [body.top, row] = [row, row + rows]
    bodies.set(id, body)
  }
  if (beside) {
    const body = { left: columns + 1, top: hintTop + 1 - beside.rows, columns: beside.columns, rows: beside.rows }
    bodies.set(beside.id, body)
  }
}

function placeMenu({ pieces, menuRows, viewportColumns }: ScreenParts, top: number, into: Arrangement): void {
  into.screen.menu = { left: 0, top, columns: viewportColumns, rows: menuRows }
  for (const { id, menuRow } of pieces) {
    if (menuRow !== undefined) into.bodies.set(id, { ...MENU_LABEL, top: top + menuRow, rows: 1 })
  }
}

function questionRows({ text, options, ticked }: Question, columns: number): number {
  const wrapped = text.split('\n').map(line => Math.ceil((stringWidth(line) || 1) / Math.max(1, columns * 0.9 - 4)))
  return 5 + options.length + (ticked ? 1 : 0) + wrapped.reduce((sum, rows) => sum + rows)
}

function placeQuestion({ options, ticked }: Question, rect: Rect, { screen }: Arrangement): void {
  screen.question = rect
  const first = rect.top + rect.rows - 2 - options.length - (ticked ? 1 : 0)
  options.forEach((id, index) =>
    screen.marks.push({ kind: 'option', id, rect: { ...rect, top: first + index, rows: 1 } }),
  )
  if (ticked) screen.marks.push({ kind: 'submit', rect: { ...rect, top: first + options.length, rows: 1 } })
}

function placeBand({ band, viewportColumns }: ScreenParts, piece: Piece, area: Rect, into: Arrangement): void {
  into.screen.band = area
  into.bodies.set(piece.id, { left: 0, top: area.top, columns: piece.columns, rows: piece.rows })
  const toggle = band === 'collapsed' ? area : { left: viewportColumns - 4, top: area.top, columns: 3, rows: 1 }
  if (area.rows > 0) into.screen.marks.push({ kind: 'band-toggle', rect: toggle })
}

/** Each transcript row's distance from the first, and the rows of all of them. */
function stackTranscript({ window, pieces }: ScreenParts): {
  tops: [Piece, number][]
  bannerRows: number
  rows: number
} {
  const shown = inRegion(pieces, 'transcript')
  const measured = BANNER_ROWS.find(([narrowest]) => window.columns >= narrowest)?.[1] ?? 0
  const hasOwnWelcome = shown.some(({ component }) => component === 'Welcome')
  const bannerRows = hasOwnWelcome ? 0 : window.isFullscreen ? FULLSCREEN_BANNER_ROWS : measured
  let rows = bannerRows
  const tops = shown.map((piece): [Piece, number] => {
    const top = rows + (piece.rows === 0 || isAttached(piece.component) ? 0 : 1)
    rows = top + piece.rows
    return [piece, top]
  })
  return { tops, bannerRows, rows: window.isFullscreen && tops.length > 0 ? rows + 1 : rows }
}

/** Lays the terminal's screen out: transcript, inline pane, band, dialogs, notice bar, prompt and footer, top down. */
export function arrangeScreen(parts: ScreenParts): Arrangement {
  const { window, viewportColumns: columns, pieces, seat, question, menuRows } = parts
  const [pane] = inRegion(pieces, 'pane')
  const [band] = inRegion(pieces, 'band')
  const dialogs = inRegion(pieces, 'dialog')
  const heights = {
    pane: pane && seat === 'inline' ? inlineFrameRows(pane.rows, parts.tabs.length > 1) : 0,
    band: !band ? 0 : parts.band === 'collapsed' ? 1 : band.rows + (parts.band === 'overflowing' ? 1 : 0),
    foot: question ? questionRows(question, columns) : footRowsOf(pieces, parts.statusRows),
  }
  if (!window.isFullscreen && menuRows > 0) heights.foot = Math.max(heights.foot, 3 + menuRows)
  const lowerRows = heights.pane + heights.band + total(dialogs) + 1 + heights.foot
  const transcript = stackTranscript(parts)
  // The main screen keeps its last row for the cursor.
  let row = window.isFullscreen ? window.rows - lowerRows : Math.min(transcript.rows, window.rows - 1 - lowerRows)
  const take = (rows: number): Rect => ({ left: 0, top: (row += rows) - rows, columns, rows })

  const area = { left: 0, top: 0, columns, rows: seat === 'full' ? 0 : Math.max(0, row) }
  const mostScrollBack = Math.max(0, transcript.rows - area.rows)
  const arrangement: Arrangement = { screen: { transcript: area, marks: [] }, bodies: new Map(), mostScrollBack }
  if (pane) placePane(parts, pane, take(heights.pane).top, arrangement)
  if (seat === 'full') return arrangement

  const { screen, bodies } = arrangement
  const shift = Math.min(parts.scrolledBack, mostScrollBack) - mostScrollBack
  if (transcript.bannerRows > 0) screen.banner = { ...area, top: shift, rows: transcript.bannerRows }
  for (const [{ id, rows }, top] of transcript.tops) bodies.set(id, { ...area, top: top + shift, rows })
  for (const { id } of inRegion(pieces, 'backdrop'))
    bodies.set(id, { ...area, columns: window.columns, rows: window.rows })
  if (band) placeBand(parts, band, take(heights.band), arrangement)
  for (const { id, rows } of dialogs) bodies.set(id, take(rows))
  screen.noticeBar = take(1)
  if (question) placeQuestion(question, take(heights.foot), arrangement)
  else placeFoot(parts, row, arrangement)
  // The menu floats above the band in the fullscreen layout, and covers the footer on the main screen.
  const menuTop = window.isFullscreen ? (screen.band?.top ?? row) - menuRows : row + 3
  if (menuRows > 0) placeMenu(parts, menuTop, arrangement)
  return arrangement
}
