import { setImmediate as nextTurn } from 'node:timers/promises'
import { MAX_TIMER_MS } from '../limits.ts'

/** A real timer this short fires while the test lets things settle, as it does in Claude Code. */
const SETTLED_TIMER_MS = 1
/** `$.clock.after` calls that a test may answer at once before they count as a loop. */
const FREE_TIMERS = 50
const CALM_TURNS = 2

/** How fast a test's plugins run beside it, and when they count as having settled. */
export class Pace {
  readonly #isOver: () => boolean
  #busy = 0
  #freeTimers = 0
  #isInRealTimer = false

  constructor(isOver: () => boolean) {
    this.#isOver = isOver
  }

  /** A plugin's call takes two turns to a test's one. Work that a hook leaves running then keeps Claude Code's pace. */
  async cross(): Promise<void> {
    this.#busy++
    await nextTurn()
    await nextTurn()
    this.#busy--
  }

  /** Resolves once the plugins can do no more by themselves. */
  async quiet(turns = CALM_TURNS): Promise<void> {
    for (let calm = 0; calm < turns && !this.#isOver(); calm = this.#busy > 0 ? 0 : calm + 1) await nextTurn()
  }

  /** A test may answer every period at once. Claude Code still settles, so such a timer gives way to the test. */
  async timer(event: string, wait: Promise<unknown>): Promise<void> {
    let isHeld = false
    setImmediate(() => (isHeld = true))
    await wait
    const isLoop = !isHeld && (event === 'clock.every' || ++this.#freeTimers > FREE_TIMERS)
    await (isLoop ? this.quiet(CALM_TURNS * 2) : this.cross())
  }

  startRealTimer(ms: number, callback: () => void): () => void {
    // One that another timer starts is not waited for, or an interval would never let the test go on.
    let weight = ms <= SETTLED_TIMER_MS && !this.#isInRealTimer ? 1 : 0
    this.#busy += weight
    const end = (): void => {
      clearTimeout(timer)
      this.#busy -= weight
      weight = 0
    }
    const fire = (): void => {
      end()
      this.#isInRealTimer = true
      setImmediate(() => (this.#isInRealTimer = false))
      callback()
    }
    const timer = setTimeout(fire, Math.min(ms, MAX_TIMER_MS))
    return end
  }
}
