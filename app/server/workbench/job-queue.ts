type Job = { work(): Promise<void>; tag?: string }
type Listener = { onError(error: unknown): void; onDone(): void }

/** Does one job at a time, so that every surface meets the person's actions and the clock in the timeline's order. */
export class JobQueue {
  #waiting: Job[] = []
  #isBusy = false
  #listener: Listener

  constructor(listener: Listener) {
    this.#listener = listener
  }

  /** A job replaces the last one that waits if both have this tag: the mod may be slower than the mouse. */
  add(work: Job['work'], tag?: string): void {
    if (tag !== undefined && this.#waiting.at(-1)?.tag === tag) this.#waiting.pop()
    this.#waiting.push({ work, tag })
    void this.#drain()
  }

  /** Goes ahead of every job that waits, and replaces any that has this tag. */
  addFirst(work: Job['work'], tag: string): void {
    this.#waiting = [{ work, tag }, ...this.#waiting.filter(job => job.tag !== tag)]
    void this.#drain()
  }

  async #drain(): Promise<void> {
    if (this.#isBusy) return
    this.#isBusy = true
    for (let job; (job = this.#waiting.shift());) await job.work().catch(this.#listener.onError)
    this.#isBusy = false
    this.#listener.onDone()
  }
}
