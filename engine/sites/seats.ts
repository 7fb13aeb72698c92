import type { Frame, Seat } from '../protocol/frame.ts'
import type { Extent } from '../protocol/room.ts'
import type { Surface } from '../protocol/surface.ts'
import { clamp } from '../protocol/clamp.ts'

export type Window = Frame['window']

/** A pane's wishes for its body, and what the person has dragged it to, which wins. */
export type SeatRequest = {
  asked: Partial<Extent>
  dragged: Partial<Extent>
  isFull: boolean
  hasTabs: boolean
  /** A story keeps it out of the dock. */
  isInline?: boolean
}

/** `body.rows` is the room that the pane has: an inline frame shrinks to a shorter tree. */
export type PaneSeat = { seat: Seat; body: Extent; viewportColumns: number }

/** The narrowest terminal that docks a pane, and that shows one which the person once opened. */
export const DOCK_FLOOR = 110
/** The narrowest terminal that shows a pane which nobody asked for. */
export const UNASKED_FLOOR = 144
/** The prompt's two rules, its one line and the hint under it. */
export const PROMPT_ROWS = 4
/** The band's `[-]` and the blanks round it. */
const BAND_MARK_COLUMNS = 5
const DOCK = { share: 0.45, narrowest: 24, widest: 90, transcriptColumns: 70 }
/** What a tall inline pane leaves of the main screen. */
const MAIN_SCREEN_RESERVE = 13

export const hasFullSeat = (surface: Surface): boolean => surface === 'terminal' || surface === 'desktop'

/** The dock's columns, its divider among them. */
function dockColumns({ columns }: Window, wanted: number | undefined): number {
  const share = Math.floor(columns * DOCK.share)
  if (wanted !== undefined) return clamp(wanted + 1, DOCK.narrowest, share)
  return Math.min(share, DOCK.widest, columns - DOCK.transcriptColumns)
}

function inlineRows({ rows, isFullscreen }: Window, { asked, dragged, isFull, hasTabs }: SeatRequest): number {
  const tabRows = hasTabs ? 1 : 0
  const third = Math.floor(rows / 3) - 2
  const tallest = (isFullscreen ? third : Math.max(third, rows - MAIN_SCREEN_RESERVE)) - tabRows
  const wanted = isFull ? tallest : (dragged.rows ?? asked.rows ?? third - tabRows)
  return Math.max(1, Math.min(wanted, tallest))
}

/** Where the terminal seats a pane. `footRows` is what the prompt and the rows under it take. */
export function paneSeat(window: Window, request: SeatRequest, footRows = PROMPT_ROWS): PaneSeat {
  const { columns, rows, isFullscreen } = window
  const canDock = isFullscreen && columns >= DOCK_FLOOR && !request.isInline
  const dock = canDock ? dockColumns(window, request.dragged.columns ?? request.asked.columns) : 0
  const viewportColumns = columns - dock
  if (request.isFull && isFullscreen) {
    return { seat: 'full', body: { columns, rows: Math.max(1, rows - 1) }, viewportColumns }
  }
  if (canDock) {
    const spare = footRows === 0 ? rows - 1 : rows - footRows - 2
    return { seat: 'dock', body: { columns: dock - 1, rows: Math.max(1, spare) }, viewportColumns }
  }
  const body = { columns: Math.max(1, columns - 4), rows: inlineRows(window, request) }
  return { seat: 'inline', body, viewportColumns }
}

/** The band's `bodyColumns` and `maxRows`. `takenRows` is the prompt's rows and an inline pane's frame. */
export function bandRoom(window: Window, viewportColumns: number, takenRows = PROMPT_ROWS): Extent {
  const rows = window.isFullscreen ? Math.floor(window.rows / 2) - 1 - takenRows : window.rows
  return { columns: Math.max(1, viewportColumns - BAND_MARK_COLUMNS), rows: Math.max(0, rows) }
}
