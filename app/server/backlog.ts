const BATCH_MS = 100
/** A scroll that goes on for longer than this lets the inspector catch up once. */
const LONGEST_WAIT_MS = 3000

/** Work that only the inspector and the timeline show. It is done in batches, and gives way to a scroll or a reload. */
export class Backlog {
  #jobs = new Set<() => void>()
  #timer: NodeJS.Timeout | undefined
  #heldUntil = 0

  /** A job that is waiting already is not added twice. */
  add(job: () => void): void {
    this.#jobs.add(job)
    if (!this.#timer) this.#wait(BATCH_MS, performance.now() + LONGEST_WAIT_MS)
  }

  hold(ms: number): void {
    this.#heldUntil = performance.now() + ms
  }

  #wait(ms: number, deadline: number): void {
    this.#timer = setTimeout(() => {
      const left = Math.min(this.#heldUntil, deadline) - performance.now()
      if (left > 0) return this.#wait(left, deadline)
      const jobs = this.#jobs
      this.#jobs = new Set()
      this.#timer = undefined
      for (const job of jobs) job()
    }, ms).unref()
  }
}
