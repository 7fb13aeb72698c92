import type { ClientMessage, Host, Registration, Sleeper } from '../host/host-contract.ts'
import type { LoadedMod } from '../loader/loaded-mod.ts'
import type { Component } from '../protocol/component.ts'
import type { Frame, Mark, SiteId } from '../protocol/frame.ts'
import type { Cell } from '../protocol/geometry.ts'
import type { ControlIntent, Intent, Spot } from '../protocol/intent.ts'
import type { LogEntry } from '../protocol/log.ts'
import type { Measure, SiteMetrics } from '../protocol/metrics.ts'
import type { NodePath } from '../protocol/node-path.ts'
import type { Outcome } from '../protocol/outcome.ts'
import type { StepForms, TurnScript, WindowState } from '../protocol/step.ts'
import type { LoadedStory, WorldFixture } from '../protocol/story.ts'
import type { Surface, Theme } from '../protocol/surface.ts'
import type { Grants, PlayedEvent, World } from '../world/world-contract.ts'

export type SessionOptions = {
  host: Host
  /** The story's `with` mods are loaded by the session. */
  mod: LoadedMod
  story: LoadedStory
  surface: Surface
  theme: Theme
  /** Called only when the engine needs boxes or content rows, and once for each drawing and size. */
  measure: Measure
  grants?: Grants
  isTraced?: boolean
  onLog?(entry: LogEntry): void
  onPlayed?(played: PlayedEvent): void
  /** The mod has been given text that the world's `dirt` spoiled. */
  onDirtied?(): void
  /** Each new frame, also one that no intent asked for (a granted process ended, say). */
  onFrame?(frame: Frame): void
}

export type Inspection = ReturnType<World['inspect']> & {
  state: Record<string, unknown>
  commands: ReturnType<World['commands']>
  tools: ReturnType<World['tools']>
  registrations: Registration[]
  redraws: number
}

/**
 * Something with a name that a person has done, by whatever keys or clicks. `send` is Enter at the prompt, and
 * `hooked-key` any key that a `ui.key` hook was offered.
 */
export type Deed =
  | ControlIntent
  | Extract<Intent, { type: 'answer' | 'tick' | 'dismiss-toast' | 'show-pane' | 'close-pane' | 'toggle-band' }>
  | { type: 'send'; text: string }
  | { type: 'hooked-key' }

/** What can be done to a session, and asked of it, in one turn of its queue. Each deed resolves once all has settled. */
export type Driver = {
  story: LoadedStory
  frame(): Frame
  registrations(): Registration[]
  /** What the person is in the middle of, which no frame shows. */
  held(): { isPointerDown: boolean; isPointerInClient: boolean; isChordOpen: boolean }
  metrics(site: SiteId): Promise<SiteMetrics>
  /** What is at a spot. `cell` is in the site's body, and may lie outside it. */
  locate(spot: Spot): Promise<{ site?: SiteId; cell: Cell; path?: NodePath; mark?: Mark; isOnScrollBar?: boolean }>
  /** Scrolls an element into view. No hook hears it. */
  reveal(site: SiteId, path: NodePath): Promise<void>
  /** Resolves with the controls that it worked, and what it sent, answered or closed. */
  act(intent: Intent): Promise<Deed[]>
  command(line: string): Promise<void>
  prompt(text: string, script?: TurnScript): Promise<void>
  advance(ms: number): Promise<void>
  playToTurn(turn: number): Promise<void>
  changeWorld(fields: WorldFixture): Promise<void>
  /** Loads the mod afresh, or `saved` in its place. Throws a `Problem` when that does not load, and the old goes on. */
  reload(saved?: LoadedMod): Promise<void>
  attach(surface: Surface): Promise<void>
  detach(surface: Surface): Promise<void>
  exit(): Promise<void>
  raise(event: string, input: unknown): Promise<void>
  mount(site: StepForms['mount']): Promise<void>
  redraw(component: Component): Promise<void>
  setWindow(state: WindowState): Promise<void>
  tellClient(client: { site: SiteId; plugin: string; key: string }, message: ClientMessage): Promise<void>
}

/** One mod on one surface. Calls are queued, and each resolves once everything has settled. */
export type Session = {
  /** What starting the mod and replaying the story's transcript led to. No step has been played. */
  readonly opening: Outcome
  frame(): Frame
  /** Takes a turn, on the session's own surface or `from` an attached one. The outcome is of all that `work` did. */
  drive(work: (driver: Driver) => Promise<void>, from?: Surface): Promise<Outcome>
  /** Has the world play something that no step can, such as an inline test's tool call. */
  direct(play: (world: World) => Promise<void>): Promise<Outcome>
  inspect(): Promise<Inspection>
  sleepers(): Promise<Sleeper[]>
  /** The milliseconds of the story's clock until a timer is due, or Infinity. */
  untilNextTimer(): number
  close(): void
}
