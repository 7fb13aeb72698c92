import { eventRow } from '../catalog/events.ts'
import type { Budget, Budgets } from './chain/budget.ts'
import { Overdue } from './hooks-error.ts'
import type { Sleepers } from './sleepers.ts'

const FIX = 'Do slow work outside this hook, and invalidate when it is done.'

/** Counts how long a hook's `$` calls have held it, on an event that allows only so much of that. */
export class Holds {
  readonly #budgets: Budgets
  readonly #sleepers: Sleepers
  readonly #heldMs = new WeakMap<Budget, number>()

  constructor(budgets: Budgets, sleepers: Sleepers) {
    this.#budgets = budgets
    this.#sleepers = sleepers
  }

  /** The story's clock has moved on while the mods were at rest. */
  pass(ms: number): void {
    for (const [budget, hook] of this.#budgets.open) {
      const most = eventRow(hook.event).heldMs
      if (most === undefined || budget.isRunning || hook.isInNext() || this.#sleepers.isAsleep(budget)) continue
      const heldMs = (this.#heldMs.get(budget) ?? 0) + ms
      this.#heldMs.set(budget, heldMs)
      if (heldMs > most) hook.interrupt(new Overdue(`its $ calls held it for over ${most / 1000} s`, FIX))
    }
  }
}
