import type { AnswerOf } from '../catalog/answers.ts'
import type { FloorCall } from '../host/host-contract.ts'
import type { Fields } from '../protocol/fields.ts'
import { PLAIN_ANSWERS } from './calls/plain-answers.ts'
import type { Setting } from './setting.ts'
import type { ModAccess, PlayedEvent } from './world-contract.ts'

/** How far the clock is moved on for a hook that sleeps before it answers: a hook's whole budget. */
const MAX_SLEEP_MS = 40_000
/** A hook that sleeps more often than this is a loop, and is left to the story's `advance` steps. */
const MAX_SLEEPS = 200
/** Of the timers in a gap between two lines, this many fire at their own times. Then the clock jumps. */
const TIMERS_PER_GAP = 3

export type Core = (input: Fields, emit: FloorCall['emit']) => unknown
export type RaiseOptions = { core?: Core; line?: number; plugins?: string[] }

/** Raises events as the engine, and waits for the mods without ever depending on real time. */
export class Raiser {
  /** Absent before the start, and after the end. */
  mods: ModAccess | undefined
  /** Events go straight to their core, and no mod hears them. */
  isMuted = false
  readonly #setting: Setting
  readonly #onPlayed: (played: PlayedEvent) => void

  constructor(setting: Setting, onPlayed: (played: PlayedEvent) => void) {
    this.#setting = setting
    this.#onPlayed = onPlayed
  }

  hears(event: string): boolean {
    return !this.isMuted && (this.mods?.runtime().hears(event) ?? false)
  }

  /** Never rejects. It stays pending while a hook or the core does, so wait for it through `until`. */
  async raise<Name extends string>(event: Name, input: Fields, options: RaiseOptions = {}): Promise<PlayedEvent<Name>> {
    const { core = given => plainAnswer(event, given), line, plugins } = options
    const played: PlayedEvent<Name> = { event, input, line }
    const { isMuted } = this
    const runtime = this.hears(event) ? this.mods?.runtime() : undefined
    const reach = async (...[given, emit]: Parameters<Core>) =>
      (played.returned = (await core((played.reached = given), emit)) as AnswerOf<Name>)
    try {
      const floor = (call: FloorCall): unknown => reach(call.input, call.emit)
      played.result = await (runtime ? runtime.raise(event, input, { floor, plugins }) : reach(input, () => {}))
    } catch (error) {
      played.error = error instanceof Error ? error.message : String(error)
    }
    this.#onPlayed(played)
    if (!isMuted) this.#setting.options.onPlayed?.(played)
    return played
  }

  /** Starts the work and waits for it, moving the clock while it sleeps. Undefined when it waits for the person instead. */
  async until<Result>(work: () => Promise<Result>, mostMs = MAX_SLEEP_MS): Promise<Result | undefined> {
    const { clock } = this.#setting
    const [mark, deadline] = [clock.mark(), clock.now() + mostMs]
    let ending: { result: Result } | { error: unknown } | undefined
    work().then(
      result => (ending = { result }),
      (error: unknown) => (ending = { error }),
    )
    let sleeps = 0
    const wakeSleeper = (): boolean => {
      const due = ending ? undefined : clock.firstAwaited(mark)
      if (due === undefined || due > deadline || sleeps >= MAX_SLEEPS) return false
      clock.fireNext(due)
      if (clock.now() === due) sleeps++
      return true
    }
    await this.mods?.rest()
    // The screen goes on being drawn while a hook waits.
    if (!ending) await this.mods?.settle(wakeSleeper)
    if (ending && 'error' in ending) throw ending.error
    return ending?.result
  }

  /** Raises an event and waits for it. */
  play<Name extends string>(
    event: Name,
    input: Fields,
    options?: RaiseOptions,
  ): Promise<PlayedEvent<Name> | undefined> {
    const isLocal = !options?.core && !this.hears(event)
    return isLocal ? this.raise(event, input, options) : this.until(() => this.raise(event, input, options))
  }

  /** Moves the clock to a line's time. A mod that ticks ten times a second does not tick through a lunch break. */
  async moveTo(time: number): Promise<void> {
    const { clock } = this.#setting
    let fired = 0
    const fire = (): boolean =>
      fired > TIMERS_PER_GAP ? false : (fired++ < TIMERS_PER_GAP && clock.fireNext(time)) || clock.jumpTo(time)
    if (fire()) await this.mods?.rest(fire)
  }
}

/** Classic events, and any that a later version adds, end in an empty result. */
export const plainAnswer = (event: string, input: Fields): unknown =>
  Object.hasOwn(PLAIN_ANSWERS, event) ? PLAIN_ANSWERS[event]?.(input, { event } as FloorCall) : {}
