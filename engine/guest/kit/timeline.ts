type Wait = { due: number; wake(): void }

/** A clock that moves only when it is told to. Waits come due in order of time, then of creation. */
export class Timeline {
  now: number
  readonly #waits: Wait[] = []

  constructor(now = 0) {
    this.now = now
  }

  /** Returns what cancels the wait. */
  after(ms: number, wake: () => void): () => void {
    const wait = { due: this.now + ms, wake }
    this.#waits.splice(this.#waits.findLastIndex(({ due }) => due <= wait.due) + 1, 0, wait)
    return () => {
      const index = this.#waits.indexOf(wait)
      if (index !== -1) this.#waits.splice(index, 1)
    }
  }

  /** Wakes the next wait that is due by a time. With none left, moves to that time and returns false. */
  stepTowards(time: number): boolean {
    const wait = this.#waits[0] && this.#waits[0].due <= time ? this.#waits.shift() : undefined
    this.now = Math.max(this.now, wait?.due ?? time)
    wait?.wake()
    return wait !== undefined
  }

  /** Moves on to a time, letting what each wait started run before the next comes due. */
  async moveTo(time: number, settle: () => Promise<void>): Promise<void> {
    do await settle()
    while (this.stepTowards(time))
  }
}
