const SWEEP_MS = 250

/** One timer watches every budget: a timer for each hook would cost more than most hooks do. */
const open = new Set<Budget>()
let sweep: NodeJS.Timeout | undefined

/** A hook's own time. It stands still while the hook waits on `next` or on `$`. */
export class Budget {
  readonly ms: number
  readonly #onSpent: () => void
  #spentMs = 0
  #since = performance.now()
  #waits = 0

  constructor(ms: number, onSpent: () => void) {
    this.ms = ms
    this.#onSpent = onSpent
    open.add(this)
    sweep ??= setInterval(() => {
      for (const budget of open) if (budget.spentMs >= budget.ms) budget.#onSpent()
    }, SWEEP_MS).unref()
  }

  get spentMs(): number {
    return this.#spentMs + (this.#waits === 0 ? performance.now() - this.#since : 0)
  }

  /** Stops the clock until the work has settled. */
  pauseFor(work: Promise<unknown>): void {
    this.#spentMs = this.spentMs
    this.#waits++
    const resume = (): void => {
      if (--this.#waits === 0) this.#since = performance.now()
    }
    work.then(resume, resume)
  }

  close(): void {
    open.delete(this)
  }
}
