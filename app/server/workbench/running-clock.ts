/** How often the world's clock catches up with the real one: often while the mod animates, seldom while it rests. */
const PAUSE_MS = { busy: 40, resting: 200 }
/** A stall is not made up for, or a slow timer would never be caught up with. */
const LONGEST_ADVANCE_MS = 250

/** Moves the world's clock on in real time. `advance` says whether anything was drawn anew. */
export class RunningClock {
  #advance: (ms: number) => Promise<boolean>
  #timer: NodeJS.Timeout | undefined

  constructor(advance: (ms: number) => Promise<boolean>) {
    this.#advance = advance
  }

  setRunning(isRunning: boolean): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    if (isRunning) this.#schedule(PAUSE_MS.resting, performance.now())
  }

  #schedule(delay: number, since: number): void {
    const timer = setTimeout(async () => {
      const now = performance.now()
      const hasDrawn = await this.#advance(Math.min(LONGEST_ADVANCE_MS, Math.round(now - since)))
      if (this.#timer === timer) this.#schedule(hasDrawn ? PAUSE_MS.busy : PAUSE_MS.resting, now)
    }, delay)
    this.#timer = timer
  }
}
