import { setImmediate as nextTurn } from 'node:timers/promises'
import type { FloorCall, Runtime } from '../host/host-contract.ts'
import { asFields, type Fields } from '../transcript/fields.ts'
import { PLAIN_ANSWERS } from './calls/plain-answers.ts'
import type { Setting } from './setting.ts'
import type { PlayedEvent } from './world-contract.ts'

/** How far the clock is moved on for a hook that sleeps before it answers: a hook's whole budget. */
const MAX_SLEEP_MS = 40_000
const MAX_ROUNDS = 200
/** Of the timers in a gap between two lines, this many fire at their own times. Then the clock jumps. */
const TIMERS_PER_GAP = 3

export type Core = (input: Fields, emit: FloorCall['emit']) => unknown
export type RaiseOptions = { core?: Core; line?: number }

/** Raises events as the engine, and waits for the mods without ever depending on real time. */
export class Raiser {
  runtime: Runtime | undefined
  /** Events go straight to their core, and no mod hears them. */
  isMuted = false
  #isStirred = false
  readonly #setting: Setting

  constructor(setting: Setting) {
    this.#setting = setting
  }

  hears(event: string): boolean {
    return !this.isMuted && (this.runtime?.hears(event) ?? false)
  }

  /** Never rejects. It stays pending while a hook or the core does, so wait for it through `until`. */
  async raise(event: string, input: Fields, { core = given => plainAnswer(event, given), line }: RaiseOptions = {}) {
    const played: PlayedEvent = { event, input, line }
    const { isMuted, runtime } = this
    const reach: Core = async (given, emit) => (played.returned = await core((played.reached = given), emit))
    try {
      if (!runtime || !this.hears(event)) played.result = await reach(input, () => {})
      else played.result = await this.#send(runtime, played, reach)
    } catch (error) {
      played.error = error instanceof Error ? error.message : String(error)
    }
    if (!isMuted) this.#setting.options.onPlayed?.(played)
    return played
  }

  async #send(runtime: Runtime, { event, input }: PlayedEvent, reach: Core): Promise<unknown> {
    this.stir()
    const floor = async (call: FloorCall): Promise<unknown> => {
      const emit = (chunk: unknown): void => {
        this.stir()
        call.emit(chunk)
      }
      const result = await reach(asFields(call.input), emit)
      this.stir()
      return result
    }
    return runtime.raise(event, input, { floor })
  }

  /** The mods have been given something to do. */
  stir(): void {
    this.#isStirred = true
  }

  /** Resolves once the mods, and the real work that they started, have nothing left to do. */
  async rest(): Promise<void> {
    const { inFlight } = this.#setting.effects
    for (let round = 0; round < MAX_ROUNDS; round++) {
      await nextTurn()
      if (!this.#isStirred && inFlight.size === 0) return
      this.#isStirred = false
      await this.runtime?.idle()
      if (inFlight.size > 0) this.stir()
      await Promise.all(inFlight)
    }
  }

  /** Starts the work and waits for it, moving the clock while it sleeps. Undefined when it waits for the person instead. */
  async until<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
    const { clock } = this.#setting
    const [mark, deadline] = [clock.mark(), clock.now() + MAX_SLEEP_MS]
    let ending: { result: Result } | { error: unknown } | undefined
    work().then(
      result => (ending = { result }),
      (error: unknown) => (ending = { error }),
    )
    await this.rest()
    for (let round = 0; !ending && round < MAX_ROUNDS; round++) {
      const due = clock.firstAwaited(mark)
      if (due === undefined || due > deadline) break
      await this.moveTo(due)
    }
    if (ending && 'error' in ending) throw ending.error
    return ending?.result
  }

  /** Raises an event and waits for it. */
  play(event: string, input: Fields, options?: RaiseOptions): Promise<PlayedEvent | undefined> {
    const isLocal = !options?.core && !this.hears(event)
    return isLocal ? this.raise(event, input, options) : this.until(() => this.raise(event, input, options))
  }

  /** Moves the clock to a line's time. A mod that ticks ten times a second does not tick through a lunch break. */
  async moveTo(time: number): Promise<void> {
    const { clock } = this.#setting
    const run = (): Promise<void> => {
      this.stir()
      return this.rest()
    }
    for (let fired = 0; fired < TIMERS_PER_GAP && clock.fireNext(time); fired++) await run()
    if (clock.jumpTo(time)) await run()
  }
}

/** Classic events, and any that a later version adds, end in an empty result. */
export const plainAnswer = (event: string, input: Fields): unknown =>
  Object.hasOwn(PLAIN_ANSWERS, event) ? PLAIN_ANSWERS[event]?.(input, { event } as FloorCall) : {}
