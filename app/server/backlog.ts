const BATCH_MS = 100

/** Work that only the inspector and the timeline show. It is done in batches, and gives way to a scroll or a reload. */
export class Backlog {
  #jobs = new Set<() => void>()
  #timer: NodeJS.Timeout | undefined
  #heldUntil = 0

  /** A job that is waiting already is not added twice. */
  add(job: () => void): void {
    this.#jobs.add(job)
    if (!this.#timer) this.#wait(BATCH_MS)
  }

  /** Holds can follow each other without end, and a waiting job keeps alive all that it refers to. */
  drop(job: () => void): void {
    this.#jobs.delete(job)
  }

  hold(ms: number): void {
    this.#heldUntil = performance.now() + ms
  }

  /** Resolves at once, unless the backlog is giving way. */
  async whenFree(): Promise<void> {
    if (performance.now() < this.#heldUntil) await new Promise<void>(resolve => this.add(resolve))
  }

  #wait(ms: number): void {
    this.#timer = setTimeout(() => {
      const left = this.#heldUntil - performance.now()
      if (left > 0) return this.#wait(left)
      const jobs = this.#jobs
      this.#jobs = new Set()
      this.#timer = undefined
      for (const job of jobs) job()
    }, ms).unref()
  }
}
