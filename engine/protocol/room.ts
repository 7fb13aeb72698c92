import type { Device, Seat } from './frame.ts'
import type { Surface } from './surface.ts'

export type GraphicalSurface = Exclude<Surface, 'terminal'>
export type Extent = { columns: number; rows: number }

/** The cells that a graphical surface has for each body. The engine tells mods these, and the frames draw to them. */
export type Room = {
  viewport: Extent & { isFullscreen: boolean }
  /** The seats that the surface has. The first is where a pane goes unless it asks for another. */
  seats: [[Seat, Extent], ...[Seat, Extent][]]
  /** The width of a transcript row. */
  chatColumns: number
  /** `rows` is `maxRows`. These surfaces draw no "n more" row, so `scroll.bodyRows` is the same. */
  band: Extent
  /** `columns` is `maxColumns`. */
  besidePrompt: Extent
}

/** How much larger a phone's text is at the accessibility size. Its screen keeps its width, so columns go. */
export const LARGE_TEXT_SCALE = 1.4

/** Where a command's name, or what hooks draw in its place, lies in a row of the terminal's menu. */
export const MENU_LABEL = { left: 4, columns: 26 }

const BAND_ROWS = 12
const NO_GUTTER = { columns: 0, rows: 0 }

export function roomOf(surface: GraphicalSurface, paneColumns: number, device: Device = {}): Room {
  switch (surface) {
    case 'desktop':
      return {
        viewport: { columns: 72, rows: 33, isFullscreen: true },
        seats: [
          ['dock', { columns: paneColumns, rows: 30 }],
          ['full', { columns: paneColumns + 76, rows: 30 }],
          ['widget', { columns: 30, rows: 8 }],
        ],
        chatColumns: 64,
        band: { columns: 61, rows: BAND_ROWS },
        besidePrompt: { columns: 6, rows: 4 },
      }
    case 'vscode':
      return {
        viewport: { columns: 60, rows: 32, isFullscreen: true },
        seats: [['dock', { columns: paneColumns, rows: 30 }]],
        chatColumns: 56,
        band: { columns: 53, rows: BAND_ROWS },
        besidePrompt: NO_GUTTER,
      }
    case 'mobile': {
      const scale = device.largeText ? LARGE_TEXT_SCALE : 1
      const columns = Math.max(1, Math.floor(paneColumns / scale))
      return {
        viewport: { columns, rows: Math.floor(38 / scale), isFullscreen: false },
        seats: [['inline', { columns, rows: Math.floor(22 / scale) }]],
        chatColumns: columns,
        band: { columns: Math.max(1, columns - 3), rows: Math.floor(BAND_ROWS / scale) },
        besidePrompt: NO_GUTTER,
      }
    }
  }
}

/** The seat that a pane gets, and its body: the one it asked for if the surface has it. */
export function seatIn({ seats }: Room, asked?: Seat): { seat: Seat; body: Extent } {
  const [seat, body] = seats.find(([name]) => name === asked) ?? seats[0]
  return { seat, body }
}
