/** About as long as the page takes to receive a frame, lay it out and paint it. */
const PAUSE_MS = 16

/** Holds this process's work back while the page paints a frame. On two cores they would take turns. */
export class PaintPause {
  #over: Promise<void> | undefined
  #end: (() => void) | undefined

  start(): void {
    this.#over ??= new Promise(resolve => {
      const timer = setTimeout(() => this.end(), PAUSE_MS)
      this.#end = () => {
        clearTimeout(timer)
        resolve()
      }
    })
  }

  end(): void {
    this.#end?.()
    this.#over = this.#end = undefined
  }

  /** Does the work at once, unless a pause is under way. */
  after<Result>(work: () => Result | Promise<Result>): Result | Promise<Result> {
    return this.#over ? this.#over.then(work) : work()
  }
}
