import type { Runtime } from '../host/host-contract.ts'
import type { Component } from '../protocol/component.ts'
import type { Fault } from '../protocol/fault.ts'
import type { Device, Frame, Mark, Notice, Question, Screen, ScrollModel, SiteId } from '../protocol/frame.ts'
import type { Cell } from '../protocol/geometry.ts'
import type { Spot } from '../protocol/intent.ts'
import type { NodePath } from '../protocol/node-path.ts'
import type { HeardEvent } from '../protocol/outcome.ts'
import type { Extent } from '../protocol/room.ts'
import type { Surface, Theme } from '../protocol/surface.ts'
import type { World } from '../world/world-contract.ts'
import { Activity } from './activity.ts'
import type { Deed, SessionOptions } from './session-contract.ts'
import type { Props, Site, SiteRequest } from './site.ts'

export type OpenArgs = Partial<Extent> & {
  id: string
  title?: string
  focus?: true
  closeOnEscape?: true
  holdToasts?: true
  backgroundColor?: string
  placement?: 'widget' | 'full'
  wait?: true
}

export type Pane = {
  plugin: string
  args: OpenArgs
  /** False while it waits for a wider terminal. */
  isPlaced: boolean
  /** The person asked for the whole window, and gets it whenever the pane has the keys. */
  mayFill: boolean
  onClose: ((closed: { origin: unknown; value?: unknown }) => void)[]
}

export type Toast = Notice & { key?: string; timeoutMs: number; endsAt?: number }
export type PendingQuestion = Question & { highlighted: number; asked: Props; settle(answer?: string): void }

/** What is at a spot. `cell` is in the site's body, and may lie outside it; with no site it is the screen's. */
export type Hit = { site?: Site; cell: Cell; path?: NodePath; mark?: Mark; isOnScrollBar?: boolean }
export type ClientHold = { site: Site; plugin: string; key: string }
export type Drag = { from: Spot; hit: Hit; hasMoved: boolean; client?: ClientHold; grip?: number }

const DEFAULTS = { columns: 160, rows: 40, paneColumns: 48 }

/** Everything about one session that is not the mod's or the world's. */
export class Stage {
  readonly options: SessionOptions
  readonly surface: Surface
  readonly theme: Theme
  readonly device: Device
  readonly scrollModel: ScrollModel
  readonly activity = new Activity()
  runtime!: Runtime
  world!: World

  window: Frame['window']
  paneColumns: number
  viewportColumns: number
  screen?: Screen

  /** Every mounted site, a pane behind a tab too. */
  readonly sites = new Map<SiteId, Site>()
  shown: Site[] = []
  /** Props that a story's `mount` steps gave. */
  readonly mounts = new Map<SiteId, { component: Component; requestId: string; props: Props }>()
  /** Rows of the transcript that are not the conversation's, each after the row that was last when it came. */
  extraRows: { after?: SiteId; request: Omit<SiteRequest, 'room'> }[] = []
  scrolledBack = 0
  backdrop?: Props

  panes: Pane[] = []
  shownPaneId?: string
  /** Panes that the person has opened, and not closed by hand since. */
  readonly familiarPanes = new Set<string>()
  readonly dragged: Partial<Extent> = {}
  isBandCollapsed = false

  /** Who has the keys. Undefined: the prompt. */
  holder?: { siteId: SiteId } | { client: ClientHold }
  isChordOpen = false
  draft = ''
  /** What the intent that is being performed has come to. */
  deeds: Deed[] = []
  pointer?: Spot
  hover?: Hit
  /** `wasReseated`: its pane has changed seat under the pointer, so the next move leaves it and enters it afresh. */
  hoveredClient?: ClientHold & { wasReseated?: boolean }
  drag?: Drag
  selection?: { site: Site; cells: [Cell, Cell] }
  /** It outlasts the highlight, until the next prompt or command has run. */
  selectedText?: string

  toasts: Toast[] = []
  readonly status = new Map<string, string>()
  questions: PendingQuestion[] = []
  readonly remarks = new Set<string>()

  /** The mods are answering the person's own input, which lets them open a pane at any width. */
  isAnswering = false
  /** A conversation is being replayed: every row goes through the hooks, and the rest of the drawing can wait. */
  isReplaying = false
  isClosed = false
  redraws = 0
  notes = 0
  readonly drawnWaiters: (() => void)[] = []

  events: HeardEvent[] = []
  faults: Fault[] = []
  silence?: string
  /** Why the mods' process was ended. Nothing more can be asked of them. */
  stoppedBy?: Fault
  /** An error in work that nobody was waiting for. The next call throws it. */
  failure?: { error: unknown }

  constructor(options: SessionOptions) {
    const { story, surface, theme } = options
    this.options = options
    this.surface = surface
    this.theme = theme
    this.device = story.device ?? {}
    this.scrollModel = surface === 'terminal' ? 'pointer' : (story.scroll ?? 'native')
    const { columns = DEFAULTS.columns, rows = DEFAULTS.rows, fullscreen = true } = story
    this.window = { columns, rows, isFullscreen: fullscreen }
    this.paneColumns = story.paneColumns ?? DEFAULTS.paneColumns
    this.dragged.columns = story.dockColumns
    this.viewportColumns = columns
  }

  get isTerminal(): boolean {
    return this.surface === 'terminal'
  }

  get placedPanes(): Pane[] {
    return this.panes.filter(({ isPlaced }) => isPlaced)
  }

  get shownPane(): Pane | undefined {
    return this.panes.find(({ args }) => args.id === this.shownPaneId)
  }

  get paneSite(): Site | undefined {
    return this.shown.find(({ request }) => request.component === 'Pane')
  }

  /** The band, when it has something to show. */
  get bandSite(): Site | undefined {
    return this.shown.find(({ request, tree }) => request.component === 'AbovePrompt' && tree)
  }

  get focusedSite(): Site | undefined {
    return this.holder && 'siteId' in this.holder ? this.sites.get(this.holder.siteId) : undefined
  }

  holdsKeys(id: SiteId): boolean {
    return this.holder !== undefined && 'siteId' in this.holder && this.holder.siteId === id
  }

  /** Resolves once every site that is showing has been drawn, or is waiting on a hook that is parked. */
  drawn(): Promise<void> {
    return new Promise(resolve => this.drawnWaiters.push(resolve))
  }

  /** Starts something that may never end, because a hook in it may stay parked. */
  launch(task: Promise<unknown>): void {
    this.activity.beat()
    task.then(
      () => this.activity.beat(),
      (error: unknown) => {
        if (!this.isClosed && !this.stoppedBy) this.failure ??= { error }
      },
    )
  }
}
