/** How often the world's clock catches up with the real one: often while the mod animates, seldom while it rests. */
const TICK_MS = { busy: 40, resting: 200 }
/** A tick after a stall does not make up for it, or a slow timer would never be caught up with. */
const LONGEST_TICK_MS = 250
/** The most of one wait that a replay goes through again, so that an hour's animation does not slow each save. */
const LONGEST_WAIT_MS = 3000

/** Moves the world's clock on in real time. `advance` says whether anything was drawn anew. */
export class RunningClock {
  #advance: (ms: number) => Promise<boolean>
  #timer: NodeJS.Timeout | undefined
  #sinceMove = 0
  #waited = 0

  constructor(advance: (ms: number) => Promise<boolean>) {
    this.#advance = advance
  }

  /** The time since the person's last move that made a difference, and that a replay must let pass too. */
  get waited(): number {
    return this.#waited
  }

  /** Starts counting the next wait, of which `ms` has passed already. */
  startWait(ms = 0): void {
    this.#sinceMove = this.#waited = ms
  }

  setRunning(isRunning: boolean): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    if (isRunning) this.#schedule(TICK_MS.resting, performance.now())
  }

  #schedule(delay: number, since: number): void {
    const timer = setTimeout(async () => {
      const now = performance.now()
      const ms = Math.min(LONGEST_TICK_MS, Math.round(now - since))
      const hasDrawn = await this.#advance(ms).catch(() => false)
      this.#sinceMove += ms
      if (hasDrawn) this.#waited = Math.min(LONGEST_WAIT_MS, Math.ceil(this.#sinceMove / 100) * 100)
      if (this.#timer === timer) this.#schedule(hasDrawn ? TICK_MS.busy : TICK_MS.resting, now)
    }, delay)
    this.#timer = timer
  }
}
