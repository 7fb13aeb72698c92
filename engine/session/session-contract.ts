import type { Host, Registration } from '../host/host-contract.ts'
import type { LoadedMod } from '../loader/loaded-mod.ts'
import type { Frame } from '../protocol/frame.ts'
import type { Intent } from '../protocol/intent.ts'
import type { LogEntry } from '../protocol/log.ts'
import type { Measure } from '../protocol/metrics.ts'
import type { Outcome } from '../protocol/outcome.ts'
import type { LoadedStory, Step } from '../protocol/story.ts'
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
  /** Each new frame, also one that no intent asked for (a granted process ended, say). */
  onFrame?(frame: Frame): void
  /** A window has moved. The frame has the trees that were there, for the hooks have yet to draw again. */
  onScrolled?(frame: () => Frame): void
  /** A docked pane has a new tree that no measuring can move. `frame` is as it stands, before the session has settled. */
  onRedrawn?(frame: () => Frame): void
}

export type Inspection = ReturnType<World['inspect']> & {
  state: Record<string, unknown>
  commands: ReturnType<World['commands']>
  registrations: Registration[]
  redraws: number
}

/** One mod on one surface. Calls are queued, and each resolves once everything has settled. */
export type Session = {
  /** What starting the mod and replaying the story's transcript led to. No step has been played. */
  readonly opening: Outcome
  frame(): Frame
  act(intent: Intent): Promise<Outcome>
  /** Throws a `Problem` when the step cannot be played, such as a key that nothing has. */
  step(step: Step): Promise<Outcome>
  /** Has the world play something that no step can, such as an inline test's tool call. */
  direct(play: (world: World) => Promise<void>): Promise<Outcome>
  inspect(): Promise<Inspection>
  close(): void
}
