import type { Mark } from '../../protocol/frame.ts'
import type { Cell } from '../../protocol/geometry.ts'
import type { Spot } from '../../protocol/intent.ts'
import type { NodePath } from '../../protocol/node-path.ts'
import type { Site } from '../site.ts'

/** What is at a spot. `cell` is in the site's body, and may lie outside it; with no site it is the screen's. */
export type Hit = { site?: Site; cell: Cell; path?: NodePath; mark?: Mark; isOnScrollBar?: boolean }
export type ClientHold = { site: Site; plugin: string; key: string }
/** `wasReseated`: its pane has changed seat under the pointer, so the next move leaves it and enters it afresh. */
export type HoveredClient = ClientHold & { wasReseated?: boolean }
export type Drag = { from: Spot; hit: Hit; hasMoved: boolean; client?: ClientHold; grip?: number }
export type Selection = { site: Site; cells: [Cell, Cell] }

/** One surface's pointer: where it rests, what it holds, and what it has selected. */
export class Pointer {
  #at?: Spot
  #hover?: Hit
  #client?: HoveredClient
  #drag?: Drag
  #selection?: Selection
  #selectedText?: string

  get at(): Spot | undefined {
    return this.#at
  }

  get hover(): Hit | undefined {
    return this.#hover
  }

  get isInClient(): boolean {
    return this.#client !== undefined
  }

  get drag(): Drag | undefined {
    return this.#drag
  }

  get selection(): Selection | undefined {
    return this.#selection
  }

  /** It outlasts the highlight, until the next prompt or command has run. */
  get selectedText(): string | undefined {
    return this.#selectedText
  }

  hoverIn(site: Site): Hit | undefined {
    return this.#hover?.site === site ? this.#hover : undefined
  }

  moveTo(at: Spot | undefined): void {
    this.#at = at
  }

  /** Only a move of the pointer's own lights the scroll bar, and not one of the tree under it. */
  restOn(hit: Hit | undefined, hasMoved: boolean): void {
    this.#hover = hit && { ...hit, isOnScrollBar: hit.isOnScrollBar && (hasMoved || this.#hover?.isOnScrollBar) }
  }

  /** Returns the Client that it was in before. */
  enter(client: ClientHold | undefined): HoveredClient | undefined {
    const before = this.#client
    this.#client = client
    return before
  }

  /** Says whether the pointer is in one of that site's Clients. */
  noteReseated(site: Site): boolean {
    return this.#client?.site === site && (this.#client.wasReseated = true)
  }

  press(drag: Drag): Drag {
    return (this.#drag = drag)
  }

  release(): Drag | undefined {
    const drag = this.#drag
    this.#drag = undefined
    return drag
  }

  select(selection: Selection | undefined): void {
    this.#selection = selection
  }

  keepText(text: string | undefined): void {
    this.#selectedText = text
  }
}
