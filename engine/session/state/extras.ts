import type { Component } from '../../protocol/component.ts'
import type { SiteId } from '../../protocol/frame.ts'
import type { ModTheme } from '../../protocol/mod-theme.ts'
import { type Props, siteId, type SiteRequest } from '../site.ts'

export type Mount = { component: Component; requestId: string; props: Props }
/** `after` is the conversation's row that was last when this one came. */
export type ExtraRow = { after?: SiteId; request: Omit<SiteRequest, 'room'> }

const KEPT_ROWS = 200

/** The sites that show only because they were asked for: by a story's `mount` step, or by a mod. */
export class Extras {
  readonly #mounts = new Map<SiteId, Mount>()
  #rows: ExtraRow[] = []
  #rowsAdded = 0
  #theme?: ModTheme
  #isMotionReduced = false

  get mounts(): ReadonlyMap<SiteId, Mount> {
    return this.#mounts
  }

  /** Rows of the transcript that are not the conversation's. */
  get rows(): readonly ExtraRow[] {
    return this.#rows
  }

  /** Since the session began, with those that have been dropped. */
  get rowsAdded(): number {
    return this.#rowsAdded
  }

  get theme(): ModTheme | undefined {
    return this.#theme
  }

  get isMotionReduced(): boolean {
    return this.#isMotionReduced
  }

  mount(mount: Mount): void {
    this.#mounts.set(siteId(mount), mount)
  }

  unmount(id: SiteId): void {
    this.#mounts.delete(id)
  }

  addRow(row: ExtraRow): void {
    this.#rowsAdded++
    this.#rows = [...this.#rows.slice(1 - KEPT_ROWS), row]
  }

  dropRows(): void {
    this.#rows = []
  }

  setTheme(theme: ModTheme | undefined): void {
    this.#theme = theme
  }

  reduceMotion(isReduced = this.#isMotionReduced): void {
    this.#isMotionReduced = isReduced
  }
}
