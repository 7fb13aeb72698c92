import type { Budget, Spender } from './chain/budget.ts'
import type { Engine } from './engine.ts'
import type { StartTimer } from './host-contract.ts'
import { collectGarbage } from './process/collect-garbage.ts'

/** Whether anything is left that could settle the hook's promise. It errs towards yes. */
function canAnswer({ onAnswer }: Spender): boolean {
  collectGarbage()
  return onAnswer.deref() !== undefined
}

/**
 * Times a session's hooks on the story's clock. A hook whose budget runs while the mods are at rest is waiting on a
 * promise of its own making, which may never settle.
 */
export class Deadlines {
  readonly #engine: Engine
  readonly #startTimer: StartTimer
  readonly #set = new Map<Budget, { due: number; hasControls: boolean; cancel(): void }>()

  constructor(engine: Engine, startTimer: StartTimer) {
    this.#engine = engine
    this.#startTimer = startTimer
  }

  /** Called whenever the mods come to rest. */
  review(now: number): void {
    const { budgets, drawings } = this.#engine
    // A test's own hooks wait on its mocked clock for as long as its story lasts.
    const waiting = new Map(
      [...budgets.open].filter(([{ isRunning }, hook]) => isRunning && hook.plugin.mod && !hook.isAborted()),
    )
    for (const [budget, { cancel }] of this.#set) {
      if (waiting.has(budget)) continue
      cancel()
      this.#set.delete(budget)
    }
    for (const [budget, hook] of waiting) {
      const { plugin, mayAwaitPerson, expire } = hook
      // One of the mod's controls may settle the promise, so the story gets the chance to work it.
      const hasControls = mayAwaitPerson && drawings.hasControlsOf(plugin)
      const known = this.#set.get(budget)
      if (known?.hasControls === hasControls) continue
      const kind = hasControls && canAnswer(hook) ? 'background' : 'deadline'
      known?.cancel()
      const due = known?.due ?? now + budget.ms
      this.#set.set(budget, { due, hasControls, cancel: this.#startTimer(due - now, expire, kind) })
    }
  }
}
