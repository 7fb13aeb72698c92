import type { Budget } from './chain/budget.ts'
import type { Engine } from './engine.ts'
import type { TimerKind } from './host-contract.ts'

type StartTimer = (ms: number, callback: () => void, kind: TimerKind) => () => void

/**
 * Times a session's hooks on the story's clock. A hook whose budget runs while the mods are at rest is waiting on a
 * promise of its own making, which may never settle.
 */
export class Deadlines {
  readonly #engine: Engine
  readonly #startTimer: StartTimer
  readonly #set = new Map<Budget, { due: number; kind: TimerKind; cancel(): void }>()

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
    for (const [budget, { plugin, event, expire }] of waiting) {
      // One of the mod's controls may settle the promise, so the story gets the chance to work it.
      const kind = event !== 'ui.render' && drawings.hasControlsOf(plugin) ? 'background' : 'deadline'
      const known = this.#set.get(budget)
      if (known?.kind === kind) continue
      known?.cancel()
      const due = known?.due ?? now + budget.ms
      this.#set.set(budget, { due, kind, cancel: this.#startTimer(due - now, expire, kind) })
    }
  }
}
