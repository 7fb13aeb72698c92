import type { TimerKind } from '../host/host-contract.ts'

type Timer = { id: number; due: number; kind: TimerKind; fire(): void }

/** A virtual clock. It moves only when it is told to, and never backwards. */
export class Clock {
  #now: number
  #timers: Timer[] = []
  #nextId = 0

  constructor(startedAt: number) {
    this.#now = startedAt
  }

  readonly now = (): number => this.#now

  readonly sleep = (ms: number, signal: AbortSignal, kind: TimerKind = 'awaited'): Promise<void> =>
    new Promise((resolve, reject) => {
      if (signal.aborted) return reject(signal.reason)
      const cancel = (): void => {
        this.#timers = this.#timers.filter(other => other !== timer)
        reject(signal.reason)
      }
      const fire = (): void => {
        signal.removeEventListener('abort', cancel)
        resolve()
      }
      // As in every runtime, no wait is shorter than a millisecond, so a loop of them still moves the clock.
      const timer = { id: this.#nextId++, due: this.#now + Math.max(1, ms || 0), kind, fire }
      signal.addEventListener('abort', cancel, { once: true })
      this.#timers.splice(this.#timers.findLastIndex(({ due }) => due <= timer.due) + 1, 0, timer)
    })

  /** Tells the timers that are set from now on apart from the earlier ones. */
  mark(): number {
    return this.#nextId
  }

  /** When the first awaited timer that was set after `mark` comes due. */
  firstAwaited(mark: number): number | undefined {
    return this.#timers.find(({ id, kind }) => kind === 'awaited' && id >= mark)?.due
  }

  get nextDue(): number | undefined {
    return this.#timers[0]?.due
  }

  get hasDeadline(): boolean {
    return this.#timers.some(({ kind }) => kind === 'deadline')
  }

  /** Moves to the next timer and fires it, if one is due by `limit`. */
  fireNext(limit: number): boolean {
    const [timer] = this.#timers
    if (!timer || timer.due > limit) return false
    this.#timers.shift()
    this.#now = Math.max(this.#now, timer.due)
    timer.fire()
    return true
  }

  /** Jumps, as a laptop's clock does over a sleep: each timer that was passed fires once. Says whether any did. */
  jumpTo(time: number): boolean {
    this.#now = Math.max(this.#now, time)
    let hasFired = false
    while (this.fireNext(this.#now)) hasFired = true
    return hasFired
  }
}
