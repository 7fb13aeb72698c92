import { clamp } from '../../../engine/protocol/clamp.ts'

/** The world's clock catches up with the real one when a timer is due, but no more and no less often than this. */
const PAUSE_MS = { least: 30, most: 200 }
/** A stall is not made up for, or a slow timer would never be caught up with. */
const LONGEST_ADVANCE_MS = 250

type World = { advance(ms: number): Promise<void>; untilNextTimer(): number }

/** Moves the world's clock on in real time. */
export class RunningClock {
  #world: World
  #timer: NodeJS.Timeout | undefined
  /** When the world's clock last caught up. Undefined while it is paused. */
  #since: number | undefined
  #isAdvancing = false

  constructor(world: World) {
    this.#world = world
  }

  setRunning(isRunning: boolean): void {
    this.#since = isRunning ? performance.now() : undefined
    this.reschedule()
  }

  /** The mod may have set a timer. */
  reschedule(): void {
    clearTimeout(this.#timer)
    const since = this.#since
    if (since === undefined || this.#isAdvancing) return
    const pause = clamp(this.#world.untilNextTimer(), PAUSE_MS.least, PAUSE_MS.most)
    this.#timer = setTimeout(() => void this.#advance(since), since + pause - performance.now())
  }

  async #advance(since: number): Promise<void> {
    this.#isAdvancing = true
    this.#since = performance.now()
    await this.#world.advance(Math.min(LONGEST_ADVANCE_MS, Math.round(this.#since - since)))
    this.#isAdvancing = false
    this.reschedule()
  }
}
