import type { Drawing } from '../host/host-contract.ts'
import type { Component } from '../protocol/component.ts'
import type { Fault } from '../protocol/fault.ts'
import type { FieldState, Seat, SiteId } from '../protocol/frame.ts'
import type { Cell, Rect } from '../protocol/geometry.ts'
import type { SiteMetrics } from '../protocol/metrics.ts'
import type { Extent } from '../protocol/room.ts'
import type { InputNode, SelectNode, Tree } from '../protocol/tree.ts'
import { type Control, controlsOf } from '../sites/controls.ts'
import { freshField } from '../sites/fields.ts'
import { findStop, focusable, type Stop } from '../sites/focus-ring.ts'
import type { Block } from '../sites/scroll.ts'
import type { ShaderRun } from './state/shader-run.ts'

export type Props = Record<string, unknown>

/** A site that should be showing, and what its hooks are to be asked. */
export type SiteRequest = {
  component: Component
  requestId: string
  plugin?: string
  /** `scroll.offset` is filled in as the hooks are asked: the engine's own moves ask nothing. */
  props: Props
  /** The most cells that the body may take. */
  room: Extent
  seat?: Seat
  title?: string
  backgroundColor?: string
  /** A line of our own, which no hook hears. */
  own?: Tree
  /** Its row in the menu above the prompt. */
  menuRow?: number
  /** Its engine node is left empty. */
  isBare?: true
}

/** What the hooks drew, and the props that they were asked with. */
export type Answer = { drawing: Drawing; props: Props }

/** Where `$.ui.scroll` asked the window to be, for as long as the tree is too short or keeps growing. */
export type Anchor = 'end' | { key: string; block: Block }

export type ClientInstance = { size: Extent; drawing?: Drawing; lastCell: Cell }

export const siteId = ({ component, requestId }: { component: Component; requestId: string }): SiteId =>
  `${component}:${requestId}`

export const addressOf = ({ plugin, key }: { plugin: string; key: string }): string => `${plugin}:${key}`

/** One mounted site: its latest drawing, and what the person has done to it. */
export class Site {
  readonly id: SiteId
  request: SiteRequest
  body: Rect

  asked?: { props: Props; viewportColumns: number; rows: number }
  hasBeenInline = false
  /** `answer`: its hooks must be asked again. `fill`: only a Client or a blit has changed. */
  needs?: 'answer' | 'fill' = 'answer'
  /** The drawing that is under way. `mark` is the clock's, from when it began. */
  drawing?: { mark: number; isGivenUp?: true }
  /** It has looped before, so it gets less rope. */
  hasLooped = false
  answer?: Answer
  /** What the frame shows. It is kept while redrawings differ only in their handlers, which `liveTree` has. */
  tree?: Tree
  liveTree?: Tree
  fault?: Fault
  /** The last tree that a page threw on, which it may tell of with every frame. */
  thrownTree?: Tree
  measured?: { tree: Tree; key: string; metrics: Promise<SiteMetrics> }
  /** Terminal: the cells that the tree takes. */
  content: Extent = { columns: 0, rows: 0 }

  /** Terminal: the rows of a transcript site that show, once it has been laid out. Null when none does. */
  onScreen?: { first: number; last: number; of: number } | null
  /** Terminal: how wide a PromptHint would be with its row to itself. */
  unsharedColumns = 0
  /** The rows that its window had when it was last arranged. */
  arrangedRows?: number
  shader?: ShaderRun

  offset = 0
  anchor?: Anchor
  ring?: Stop
  fieldEdits = 0
  readonly clients = new Map<string, ClientInstance>()
  /** Called each time that it has a new tree. */
  readonly onShown = new Set<() => void>()
  readonly blits = new Map<string, Props>()
  readonly #fields = new Map<string, { drawnValue?: string; state: FieldState }>()

  constructor(request: SiteRequest) {
    this.id = siteId(request)
    this.request = request
    this.body = { left: 0, top: 0, ...request.room }
  }

  get address(): { component: Component; requestId: string } {
    return { component: this.request.component, requestId: this.request.requestId }
  }

  get plugins(): string[] {
    return this.answer?.drawing.plugins ?? []
  }

  /** Only a pane and the band have a window that scrolls, and a ring that `ui.focus` hears. */
  get isWindowed(): boolean {
    return this.request.component === 'Pane' || this.request.component === 'AbovePrompt'
  }

  get controls(): Control[] {
    return controlsOf(this.liveTree)
  }

  get stops(): Control[] {
    return focusable(this.controls, this.request.seat === 'full')
  }

  get ringControl(): Control | undefined {
    return this.ring?.kind === 'control' ? this.stops[findStop(this.ring, this.stops) ?? -1] : undefined
  }

  /** What the person typed or picked stands until the hook draws another `value`. */
  fieldOf(control: Control<InputNode | SelectNode>): FieldState {
    const address = `${control.node.type}:${addressOf(control)}`
    const kept = this.#fields.get(address)
    const drawnValue = control.node.props.value
    if (kept && kept.drawnValue === drawnValue) return kept.state
    const isEcho = kept?.state.type === 'Input' && kept.state.text === drawnValue
    const state = isEcho ? kept.state : freshField(control.node)
    this.#fields.set(address, { drawnValue, state })
    return state
  }

  setField(control: Control<InputNode | SelectNode>, state: FieldState): void {
    this.fieldEdits++
    this.#fields.set(`${control.node.type}:${addressOf(control)}`, { drawnValue: control.node.props.value, state })
  }

  /** Forgets the fields that the latest drawing no longer has. */
  pruneFields(): void {
    const drawn = new Set(this.controls.map(control => `${control.node.type}:${addressOf(control)}`))
    for (const address of this.#fields.keys()) if (!drawn.has(address)) this.#fields.delete(address)
  }
}
