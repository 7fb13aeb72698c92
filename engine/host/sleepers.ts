import type { Budget, Spender } from './chain/budget.ts'
import type { Engine } from './engine.ts'
import type { Sleeper, StartTimer } from './host-contract.ts'

type Sleeps = {
  open: Set<{ start: number; due: number }>
  /** Time up to here has been charged, so that sleeps which overlap count once. */
  chargedTo: number
  hasControls: boolean
  /** At the last rest it was waiting on something else too. */
  wasPaused?: boolean
  expiry?: { due: number; cancel(): void }
}

/**
 * Charges a hook's `$.clock.sleep` to its budget, as Claude Code does. A sleep costs its own length at most, however far
 * the story's clock jumps.
 */
export class Sleepers {
  readonly #engine: Engine
  readonly #now: () => number
  readonly #startTimer: StartTimer
  readonly #sleeps = new WeakMap<Budget, Sleeps>()

  constructor(engine: Engine, now: () => number, startTimer: StartTimer) {
    this.#engine = engine
    this.#now = now
    this.#startTimer = startTimer
  }

  /** The sleep of the hook that has this budget has begun. */
  add(budget: Budget, ms: number, ended: Promise<unknown>): void {
    const hook = this.#engine.budgets.open.get(budget)
    if (!hook?.plugin.mod) return
    const start = this.#now()
    const sleep = { start, due: start + ms }
    const sleeps = this.#sleeps.get(budget) ?? { open: new Set(), chargedTo: start, hasControls: false }
    this.#sleeps.set(budget, sleeps)
    sleeps.open.add(sleep)
    const wake = (): void => {
      const end = Math.min(sleep.due, this.#now())
      if (isAsleep(budget, sleeps)) budget.charge(Math.max(0, end - Math.max(start, sleeps.chargedTo)))
      sleeps.chargedTo = Math.max(sleeps.chargedTo, end)
      sleeps.open.delete(sleep)
      this.#expireAt(undefined, sleeps, hook)
      if (leftMs(budget, sleeps) <= 0 && this.#engine.budgets.open.has(budget)) hook.expire()
    }
    ended.then(wake, wake)
  }

  /** Called whenever the mods come to rest. A hook fails in the middle of a sleep that is longer than it has left. */
  review(): void {
    for (const [budget, hook] of this.#engine.budgets.open) {
      const sleeps = this.#sleeps.get(budget)
      if (!sleeps) continue
      if (sleeps.wasPaused) sleeps.chargedTo = this.#now()
      sleeps.wasPaused = !isAsleep(budget, sleeps)
      sleeps.hasControls ||= hook.mayAwaitPerson && this.#engine.drawings.hasControlsOf(hook.plugin)
      const open = [...sleeps.open]
      const end = Math.max(sleeps.chargedTo, Math.min(...open.map(({ start }) => start))) + leftMs(budget, sleeps)
      this.#expireAt(!sleeps.wasPaused && open.every(({ due }) => due > end) ? end : undefined, sleeps, hook)
    }
  }

  #expireAt(due: number | undefined, sleeps: Sleeps, { expire }: Spender): void {
    if (sleeps.expiry?.due === due) return
    sleeps.expiry?.cancel()
    sleeps.expiry = due === undefined ? due : { due, cancel: this.#startTimer(due - this.#now(), expire, 'awaited') }
  }

  isAsleep(budget: Budget): boolean {
    const sleeps = this.#sleeps.get(budget)
    return sleeps !== undefined && isAsleep(budget, sleeps)
  }

  list(): Sleeper[] {
    return [...this.#engine.budgets.open.keys()].flatMap(budget => {
      const sleeps = this.#sleeps.get(budget)
      return sleeps && isAsleep(budget, sleeps)
        ? { leftMs: leftMs(budget, sleeps), hasControls: sleeps.hasControls }
        : []
    })
  }
}

/** While it also waits on `next` or on another call, a hook's time stands still. */
const isAsleep = ({ waits }: Budget, { open }: Sleeps): boolean => waits > 0 && waits === open.size

/**
 * The clock runs on by itself for a whole budget before a story can work a control, and a person would be quicker. So a
 * hook that may be polling for one has a second budget.
 */
const leftMs = ({ ms, chargedMs }: Budget, { hasControls }: Sleeps): number => ms * (hasControls ? 2 : 1) - chargedMs
