import type { Fields } from '../protocol/fields.ts'
import type { AnswerOf } from '../catalog/answers.ts'
import type { LoadedMod } from '../loader/loaded-mod.ts'
import type { Component } from '../protocol/component.ts'
import type { Fault } from '../protocol/fault.ts'
import type { LogEntry } from '../protocol/log.ts'
import type { NodePath } from '../protocol/node-path.ts'
import type { SourcePlace } from '../protocol/problem.ts'
import type { WindowState } from '../protocol/step.ts'
import type { LoadedStory } from '../protocol/story.ts'
import type { Surface } from '../protocol/surface.ts'
import type { Press, Tree } from '../protocol/tree.ts'
import type { TestFileEvent, TestFileRequest } from './kit/kit-contract.ts'
import type { CodeCounts } from './process/count-code.ts'

/** An event that no hook answered. */
export type FloorCall = {
  event: string
  input: Fields
  /** The plugin whose `$` call raised it; absent when the engine did. */
  plugin?: string
  /** The event of the hook that made the call. */
  hook?: string
  /** The call comes from a hook that has yet to answer, and not from a handler or a timer. */
  isInHook?: boolean
  /** It answers something that the person did, such as a command or a press. */
  isAnswering?: boolean
  /** Where that call is in the source, if it is traced and may need a fixture. */
  place?: SourcePlace
  /** Aborts when the caller gives up, or a timer is cancelled. */
  signal: AbortSignal
  /** Streaming events: passes one chunk up the chain, ahead of the result. */
  emit(chunk: unknown): void
}

/**
 * What lies beneath every hook. It answers as a hook would (`{ value }` or `{ deny }` for a `$` call), may throw, and
 * may stay pending for as long as it likes. `ui.render`, `ui.resolve`, `state.*` and `wasm.*` never reach it.
 */
export type Floor = (call: FloorCall) => unknown

/**
 * `awaited`: a hook may be holding its event until this timer ends. `background`: only time that passes anyway ends it.
 * `deadline`: a hook waits on nothing that a story could give it, and fails when this ends.
 */
export type TimerKind = 'awaited' | 'background' | 'deadline'
/** Gives the function that cancels it. */
export type StartTimer = (ms: number, callback: () => void, kind: TimerKind) => () => void

/** A hook that has not answered, and waits on `$.clock.sleep` alone. With controls, it may be waiting for the person. */
export type Sleeper = { leftMs: number; hasControls: boolean }

export type RuntimeOptions = {
  /** The mod under test first, then its neighbours. */
  mods: LoadedMod[]
  /** `userConfig` values for the first mod. */
  options?: Record<string, unknown>
  /** What relative paths start from. Absent, the first mod's folder, as in the test kit. */
  cwd?: string
  floor: Floor
  /** Drives the mods' `Date`, `performance.now`, `setTimeout` and Client frame clocks. Randomness is seeded too. */
  clock: {
    now(): number
    sleep(ms: number, signal: AbortSignal, kind?: TimerKind): Promise<void>
    /** Fires the next timer, if one is due by then. For a module that waits as it loads. */
    fireNext?(limit: number): boolean
  }
  /** Starts from a test's set-up: its hooks lie between the mods and the floor. */
  test?: LoadedStory['test'] & { bundle: LoadedMod['modules'][number] }
  /** Debug lines and faults always; event traces only when `isTraced`. */
  onLog(entry: LogEntry): void
  isTraced?: boolean
  /** Events whose inputs `onHeard` gets as they enter the chain, whether or not a hook passes them on. */
  listen?: { events: string[]; onHeard(event: string, input: unknown): void }
  /** State that this drawing read has changed, or one of its Clients drew again. */
  onStale(site: StaleSite): void
}

export type SiteAddress = { surface: Surface; component: Component; requestId: string }

/** With `isClientOnly`, the site's own tree stands and only its Clients need drawing. */
export type StaleSite = SiteAddress & { isClientOnly?: true }

export type Viewport = { columns: number; rows: number; isFullscreen: boolean }

export type RenderRequest = {
  surface: Surface
  component: Component
  requestId: string
  plugin?: string
  viewport?: Viewport
  props: Record<string, unknown>
}

export type Drawing = {
  /** Validated and normalised. An engine node when no hook drew. */
  tree: Tree
  sources: Record<NodePath, SourcePlace>
  /** The plugins whose hooks drew something of their own, then those that only rewrote the site's props. */
  plugins: string[]
  /** The hooks that were skipped on the way. */
  faults: Fault[]
  /** For each engine node's `ref`, the props as they reached the bottom of the chain. */
  engineProps?: Record<number, Record<string, unknown>>
}

/** A `post` is sent on to the Client's mod, as if the Client had made it. */
export type ClientMessage = { pointer: Record<string, unknown> } | { key: Record<string, unknown> } | { post: unknown }

/** One Client of one drawing. */
export type ClientAddress = SiteAddress & { plugin: string; key: string }

export type Registration = {
  plugin: string
  pattern: string
  matcher?: Fields
  place?: SourcePlace
  /** A `session.start` hook that looks at `isInteractive` or at the surfaces, which an app's session starts without. */
  asksForSurface?: true
}

export type RaiseOptions = {
  /** Answers this one event, instead of the runtime's floor. */
  floor?: Floor
  /** In place of a floor that would only take note and answer `{}`. The mods go on without waiting for it. */
  onReached?(input: Record<string, unknown>): void
  onChunk?(chunk: unknown): void
  /** The names of those that may hear it. By default, all. */
  plugins?: string[]
}

/** Some mods, registered in a fresh context. */
export type Runtime = {
  readonly registrations: Registration[]
  /** Whether any hook's pattern selects the event, so that a caller can skip building one that nobody hears. */
  hears(event: string): boolean
  /** Raises an event as the engine. */
  raise<Name extends string>(event: Name, input: unknown, options?: RaiseOptions): Promise<AnswerOf<Name>>
  /**
   * Puts a fresh copy of a mod in its place, as a save does, and resolves with the names of the mods that were
   * replaced. Rejects with a `Problem` when it does not load, and the old copy goes on.
   */
  reload(mod: LoadedMod, changedOptions?: Fields): Promise<string[]>
  emptyState(): void
  /** Aborts the site's last drawing, if its hooks have not answered yet. */
  render(request: RenderRequest): Promise<Drawing>
  /** Raises the event, with the control's own handler at the bottom of the chain. */
  operate(event: 'ui.press' | 'ui.input' | 'ui.select', input: Record<string, unknown>, press: Press): Promise<unknown>
  /** Starts the Client if it is new, gives it the latest drawing's props and this size, and returns what it draws. */
  drawClient(client: ClientAddress, size: { columns: number; rows: number }): Promise<Drawing>
  sendToClient(client: ClientAddress, message: ClientMessage): Promise<void>
  /** Tells every Client, those that start later too. */
  setWindow(state: WindowState): Promise<void>
  /** Forgets a site's handlers, subscriptions and Clients. */
  unmount(site: SiteAddress): void
  /** The mods can do no more until the floor answers a call that it has left pending. */
  readonly isIdle: boolean
  /** Resolves once they are. */
  idle(): Promise<void>
  /** `$.state` by `plugin.key`. */
  state(): Promise<Record<string, unknown>>
  sleepers(): Promise<Sleeper[]>
  close(): void
}

/**
 * The child process that mods run in. When a mod hangs it or fills it, every open runtime logs a `stopped` fault and
 * rejects its calls with a `Stopped` (a `Problem`), and the next `open` starts another child.
 */
export type Host = {
  /** Rejects with a `Problem` when a mod does not load. */
  open(options: RuntimeOptions): Promise<Runtime>
  /** Does ahead of time what it can of opening this many runtimes. */
  prepare(count: number): void
  /** Resolves once the child has a free moment, which is never while a mod holds it in a loop. */
  ping(): Promise<void>
  /** Between these two, V8 counts how often each block of a mod's code runs. */
  startCounting(): Promise<void>
  stopCounting(): Promise<CodeCounts[]>
  /** Runs a script and returns these exports as data (RegExps kept): how story files and inline tests are read. */
  readExports(bundle: LoadedMod['modules'][number], names: string[]): Promise<Record<string, unknown>>
  /** Runs one `*.test.ts` file. Rejects with a `Stopped` when a test takes the child down. */
  runTestFile(request: TestFileRequest, onEvent: (event: TestFileEvent) => void): Promise<void>
  close(): Promise<void>
}
