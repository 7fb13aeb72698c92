import type { AnswerOf } from '../catalog/answers.ts'
import type { FloorCall, Runtime } from '../host/host-contract.ts'
import type { Problem } from '../protocol/problem.ts'
import type { LoadedMod } from '../loader/loaded-mod.ts'
import type { Component } from '../protocol/component.ts'
import type { Grants, Permission } from '../protocol/grants.ts'
import type { LogEntry } from '../protocol/log.ts'
import type { TurnScript } from '../protocol/step.ts'
import type { LoadedStory } from '../protocol/story.ts'
import type { Surface, Theme } from '../protocol/surface.ts'
import type { WorldFixture } from '../protocol/world-fixture.ts'
import type { PlainLine } from '../transcript/plain-lines.ts'
import type { Clock } from './clock.ts'
import type { FixtureUse } from './fixtures/fixtures.ts'

export type { Grants, Permission }

/** A row of the conversation, to be drawn through `ui.render`. */
export type TranscriptRow = {
  component: Component
  requestId: string
  props: Record<string, unknown>
  /** The engine draws it without asking any hook. */
  isUnhooked?: true
}

/** A command as the menu has it. */
export type ListedCommand = {
  name: string
  description?: string
  source: string
  plugin?: string
  argumentHint?: string
  immediate?: boolean
  isHidden?: boolean
}

/** An event that the conversation raised, once it has ended. */
export type PlayedEvent<Name extends string = string> = {
  event: string
  input: Record<string, unknown>
  /** The input as it got past every hook. Absent when a hook answered instead. */
  reached?: Record<string, unknown>
  /** What lay beneath the hooks answered this. */
  returned?: AnswerOf<Name>
  result?: AnswerOf<Name>
  error?: string
  /** The transcript line that it came from. */
  line?: number
}

/** A place where the mod stopped or changed something that the recording went on with. */
export type Divergence = { event: string; turn: number; line: number; message: string }

export type WorldOptions = {
  mods: LoadedMod[]
  story: LoadedStory
  surface: Surface
  theme: Theme
  grants?: Grants
  /** Somebody is watching, and is shown what a stream brings after its step. */
  isLive?: boolean
  onLog(entry: LogEntry): void
  /** The rows, or `isWorking`, changed. */
  onChange(): void
  /** A hook has answered a command with this text. */
  onCommandText?(text: string): void
  /** `config.set` has changed one of a mod's options. */
  onOption?(plugin: string, changed: Record<string, unknown>): void
  onPlayed?(played: PlayedEvent): void
  /** The surface that the person is acting on, and its window as it is now. */
  acting(): { surface: Surface; window: { isFullscreen: boolean; columns: number } }
}

/** What a waiter does each time that all is at rest. The wait goes on for as long as it says that it did something. */
export type Next = () => boolean | Promise<boolean>

/** How the world reaches the mods: their runtime, and the session's one wait, without and with drawing. */
export type ModAccess = {
  runtime(): Pick<Runtime, 'registrations' | 'hears' | 'raise'>
  rest(next?: Next): Promise<void>
  settle(next?: Next): Promise<void>
  /** Asks the hooks for what is out of date now, without waiting for them to be at rest. */
  startDrawing?(): void
  /** `session.start` has ended, and the transcript has not begun. */
  onStarted?(): Promise<void>
  /** The conversation has been cleared. */
  onCleared?(): void
}

/** Everything beneath a mod but its sites: clock, files, store, processes, model and the conversation. */
export type World = {
  /** The project's folder, as the mod is shown it. */
  cwd: string
  /** The floor for every event that is not `ui.*`. */
  answer(call: FloorCall): unknown
  clock: Clock
  sessionId(): string
  /** Real work in flight, such as a granted process. The session waits for it, and never for the virtual clock. */
  pending(): Promise<unknown>[]
  /** Raises `session.start`, then replays the story's transcript unless `turn` steps pace it. */
  start(mods: ModAccess): Promise<void>
  /** Forgets what these mods registered, and raises `session.start` for them alone. */
  restart(plugins: string[]): Promise<void>
  /** Ends the session. `leaving` has the input of `session.detach` for each app that is attached. */
  end(leaving: Record<string, unknown>[]): Promise<void>
  hasEnded(): boolean
  /** The session says that it waits for the person until this has settled. */
  awaitPerson<Answer>(answer: Promise<Answer>): Promise<Answer>
  /** Tells the mods of a notice in the transcript, which the session draws. */
  appendNotice(text: string): void
  /** Tells the `classic.Notification` hooks of a mod's notification. */
  announceNotification(message: string, title: string): Promise<unknown>
  /** Plays the turns that mods have asked for, and says whether there were any. */
  playWaiting(): Promise<boolean>
  /** Moves the clock on, settling after each timer that comes due. */
  advance(ms: number): Promise<void>
  /** Runs `name args`, and gives the name if no hook answered. Throws a `Problem` when nobody registered it. */
  command(text: string): Promise<string | undefined>
  /** Plays one whole turn for this prompt, with the stubbed model. */
  prompt(text: string, script?: TurnScript): Promise<void>
  playToTurn(turn: number): Promise<void>
  /** Plays these lines as the conversation's next part. When `isUnheard`, they only become its past. */
  play(lines: PlainLine[], options?: { isUnheard?: boolean }): Promise<void>
  /** Raises one event as the engine. A classic one gets the session's own fields. */
  raise(event: string, input: Record<string, unknown>): Promise<void>
  /** Lays these fields over the story's world from here on. */
  change(fields: WorldFixture): Promise<void>
  /** What Claude Code's own rules decide of each tool call from now on. Until it is set, they allow. */
  setPermission(decision: 'allow' | 'ask' | 'deny'): void
  commands(): { name: string; description?: string; argumentHint?: string; plugin: string }[]
  /** The tools that mods have registered, as `$.tool.list` gives them. */
  tools(): Record<string, unknown>[]
  /** Those of Claude Code and of the person too. */
  listCommands(): ListedCommand[]
  /** The command that a line runs, by its name or an alias, or why there is none. */
  commandOf(line: string): { name: string; args: string } | Problem
  /** The newest rows. A row is the same object for as long as its props are unchanged. */
  rows(): TranscriptRow[]
  /** The rows that follow those while a turn or a command runs. */
  workingRows(): TranscriptRow[]
  isWorking(): boolean
  inspect(): {
    now: number
    store: Record<string, unknown>
    turn: number
    turns: number
    divergences: Divergence[]
    soughtPaths: string[]
  } & FixtureUse
  close(): void
}
