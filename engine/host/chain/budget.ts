import type { Overdue } from '../hooks-error.ts'
import type { Plugin } from './chain-types.ts'

const SWEEP_MS = 250

/** The hook that a budget is for. */
export type Spender = {
  plugin: Plugin
  event: string
  /** Only the hook's own promise holds this, so it is collected when nothing can settle that any more. */
  onAnswer: WeakRef<object>
  /** A drawing cannot wait for a control to be worked, and nor can a hook with a short budget. */
  mayAwaitPerson: boolean
  isAborted(): boolean
  isInNext(): boolean
  /** Fails it for its own time. */
  expire(): void
  /** Fails it, and rejects the calls that it is waiting on. */
  interrupt(why: Overdue): void
  /** Reports it as failed, for a dispatch that is about to be aborted. */
  blame(why: Overdue): void
}

/** An engine's open budgets. One timer watches them all: a timer for each hook would cost more than most hooks do. */
export class Budgets {
  readonly open = new Map<Budget, Spender>()
  readonly #sweep: NodeJS.Timeout

  /** A session's hooks spend the story's time instead: see `Deadlines` and `Sleepers`. */
  constructor(isInRealTime: () => boolean) {
    this.#sweep = setInterval(() => {
      if (!isInRealTime()) return
      for (const [budget, { expire }] of this.open) if (budget.spentMs >= budget.ms) expire()
    }, SWEEP_MS).unref()
  }

  start(ms: number, spender: Spender): Budget {
    const budget = new Budget(ms)
    this.open.set(budget, spender)
    return budget
  }

  release(budget: Budget): void {
    this.open.delete(budget)
  }

  close(): void {
    clearInterval(this.#sweep)
    this.open.clear()
  }
}

/** A hook's own time. It stands still while the hook waits on `next` or on `$`, and a sleep is charged when it ends. */
export class Budget {
  readonly ms: number
  #spentMs = 0
  #chargedMs = 0
  #since = performance.now()
  #waits = 0

  constructor(ms: number) {
    this.ms = ms
  }

  get isRunning(): boolean {
    return this.#waits === 0
  }

  /** How many calls the hook is waiting on. */
  get waits(): number {
    return this.#waits
  }

  /** Time of the story's clock, which `spentMs` leaves out. */
  get chargedMs(): number {
    return this.#chargedMs
  }

  charge(ms: number): void {
    this.#chargedMs += ms
  }

  get spentMs(): number {
    return this.#spentMs + (this.isRunning ? performance.now() - this.#since : 0)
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
