import { setImmediate as nextTurn } from 'node:timers/promises'

/** Real work that outlasts this, such as a granted `tail -f`, goes on in the background. */
const PATIENCE_MS = 5000

/**
 * Tells when nothing more will happen by itself. A hook may stay parked on the virtual clock or on a question for
 * ever, so no call into the mods is awaited here: what counts is a round trip to them in which nothing began or ended.
 */
export class Activity {
  #beats = 0
  readonly #work = new Set<Promise<unknown>>()
  readonly #overdue = new WeakSet<Promise<unknown>>()

  get beats(): number {
    return this.#beats
  }

  beat(): void {
    this.#beats++
  }

  /** Real work of our own that always ends, such as a measurement. */
  waitFor<Result>(work: Promise<Result>): Promise<Result> {
    const end = (): boolean => this.#work.delete(work)
    this.#work.add(work)
    work.then(end, end)
    return work
  }

  async quiet(idle: () => Promise<void>, outside: () => Promise<unknown>[], mostRounds: number): Promise<boolean> {
    for (let round = 0; round < mostRounds; round++) {
      await nextTurn()
      const seen = this.#beats
      await idle()
      await Promise.allSettled(this.#work)
      await this.#outwait(outside().filter(work => !this.#overdue.has(work)))
      await nextTurn()
      if (this.#beats === seen && this.#work.size === 0) return true
    }
    return false
  }

  async #outwait(pending: Promise<unknown>[]): Promise<void> {
    if (pending.length === 0) return
    this.beat()
    let timer: NodeJS.Timeout | undefined
    const patience = new Promise(resolve => (timer = setTimeout(resolve, PATIENCE_MS)))
    await Promise.race([Promise.allSettled(pending), patience])
    clearTimeout(timer)
    for (const work of pending) this.#overdue.add(work)
  }
}
