import { clamp } from '../../protocol/clamp.ts'
import type { Frame, Screen } from '../../protocol/frame.ts'
import type { Intent } from '../../protocol/intent.ts'
import type { Extent } from '../../protocol/room.ts'
import type { Story } from '../../protocol/story.ts'

export type Resize = Omit<Extract<Intent, { type: 'resize' }>, 'type'>

const DEFAULTS = { columns: 160, rows: 40, paneColumns: 48 }
const MOST_CELLS = 1000

const cells = (asked: number | undefined, now: number): number =>
  asked !== undefined && Number.isFinite(asked) ? clamp(Math.floor(asked), 1, MOST_CELLS) : now

/** A surface's window: its size, how the person has divided it, and where its parts last lay. */
export class Window {
  #size: Frame['window']
  #paneColumns: number
  #viewportColumns: number
  #dragged: Partial<Extent>
  #isBandCollapsed = false
  #scrolledBack = 0
  #screen?: Screen

  constructor({ columns = DEFAULTS.columns, rows = DEFAULTS.rows, fullscreen = true, ...story }: Story) {
    this.#size = { columns, rows, isFullscreen: fullscreen }
    this.#paneColumns = story.paneColumns ?? DEFAULTS.paneColumns
    this.#viewportColumns = columns
    this.#dragged = { columns: story.dockColumns }
  }

  get size(): Frame['window'] {
    return this.#size
  }

  get paneColumns(): number {
    return this.#paneColumns
  }

  /** What a docked pane leaves of the width. */
  get viewportColumns(): number {
    return this.#viewportColumns
  }

  /** The pane's body as the person has sized it, which wins over what the mod asks for. */
  get dragged(): Readonly<Partial<Extent>> {
    return this.#dragged
  }

  get isBandCollapsed(): boolean {
    return this.#isBandCollapsed
  }

  /** Rows that the transcript is scrolled up from its foot. */
  get scrolledBack(): number {
    return this.#scrolledBack
  }

  /** Terminal only. */
  get screen(): Screen | undefined {
    return this.#screen
  }

  resize(size: Resize): void {
    const { columns, rows, isFullscreen } = this.#size
    this.#size = { columns: cells(size.columns, columns), rows: cells(size.rows, rows), isFullscreen }
    this.#paneColumns = cells(size.paneColumns, this.#paneColumns)
    if (size.dockColumns !== undefined) this.dragPane({ columns: cells(size.dockColumns, 1) })
  }

  dragPane(size: Partial<Extent>): void {
    this.#dragged = { ...this.#dragged, ...size }
  }

  toggleBand(): void {
    this.#isBandCollapsed = !this.#isBandCollapsed
  }

  /** The main screen's past is the terminal's own to scroll. */
  scrollBack(rows: number): void {
    if (this.#size.isFullscreen) this.#scrolledBack = Math.max(0, this.#scrolledBack + rows)
  }

  seatPane(viewportColumns = this.#size.columns): void {
    this.#viewportColumns = viewportColumns
  }

  arrange(screen: Screen, mostScrollBack: number): void {
    this.#screen = screen
    this.#scrolledBack = Math.min(this.#scrolledBack, mostScrollBack)
  }
}
