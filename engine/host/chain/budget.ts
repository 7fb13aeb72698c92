const SWEEP_MS = 250

/** An engine's open budgets. One timer watches them all: a timer for each hook would cost more than most hooks do. */
export class Budgets {
  readonly #open = new Map<Budget, () => void>()
  readonly #sweep = setInterval(() => {
    for (const [budget, onSpent] of this.#open) if (budget.spentMs >= budget.ms) onSpent()
  }, SWEEP_MS).unref()

  open(ms: number, onSpent: () => void): Budget {
    const budget = new Budget(ms)
    this.#open.set(budget, onSpent)
    return budget
  }

  release(budget: Budget): void {
    this.#open.delete(budget)
  }

  close(): void {
    clearInterval(this.#sweep)
    this.#open.clear()
  }
}

/** A hook's own time. It stands still while the hook waits on `next` or on `$`. */
export class Budget {
  readonly ms: number
  #spentMs = 0
  #since = performance.now()
  #waits = 0

  constructor(ms: number) {
    this.ms = ms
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
}
