/** Reads of a standing clock for each millisecond that it then creeps, so that a mod which spins on the time ends. */
const READS_PER_MS = 10_000

/** The time and the randomness of one runtime: the same on every run. */
export class PinnedWorld {
  #now = 0
  #reads = 0
  #seed = 0x2f6e2b1

  get time(): number {
    return this.#now
  }

  setTime(now: number): void {
    if (now === this.#now) return
    this.#now = now
    this.#reads = 0
  }

  readonly now = (): number => this.#now + Math.floor(this.#reads++ / READS_PER_MS)

  /** Mulberry32. */
  readonly random = (): number => {
    this.#seed = (this.#seed + 0x6d2b79f5) | 0
    let mixed = Math.imul(this.#seed ^ (this.#seed >>> 15), this.#seed | 1)
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61)
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32
  }
}
