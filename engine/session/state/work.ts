/** What set a task going. */
export type Cause = 'step' | 'clock' | 'replay'

/** What the session has under way, and on whose account. */
export class Work {
  #cause: Cause = 'step'
  #stirs = 0
  #drawnAt = -Infinity
  readonly #measuring = new Set<Promise<unknown>>()
  readonly #drawnWaiters: (() => void)[] = []
  #failure?: { error: unknown }
  #waitsForRealWork = true

  get cause(): Cause {
    return this.#cause
  }

  /** A conversation is being replayed: every row goes through the hooks, and the rest of the drawing can wait. */
  get isReplaying(): boolean {
    return this.#cause === 'replay'
  }

  /** It grows with each thing that may have changed what should be drawn. */
  get stirs(): number {
    return this.#stirs
  }

  /** When a site was last drawn, on the story's clock. */
  get drawnAt(): number {
    return this.#drawnAt
  }

  get measuring(): Promise<unknown>[] {
    return [...this.#measuring]
  }

  get isDrawingAwaited(): boolean {
    return this.#drawnWaiters.length > 0
  }

  /** False once a wait for granted work has been given up: the rest of it goes on in the background. */
  get waitsForRealWork(): boolean {
    return this.#waitsForRealWork
  }

  async because(cause: Cause, task: () => Promise<void>): Promise<void> {
    const before = this.#cause
    this.#cause = cause
    await task().finally(() => (this.#cause = before))
  }

  noteDrawn(now: number): void {
    this.#drawnAt = now
  }

  stir(): void {
    this.#stirs++
  }

  /** Starts something that may never end, because a hook in it may stay parked. */
  launch(task: Promise<unknown>): void {
    this.stir()
    task.then(
      () => this.stir(),
      (error: unknown) => this.fail(error),
    )
  }

  measure<Result>(measurement: Promise<Result>): Promise<Result> {
    const end = (): boolean => this.#measuring.delete(measurement)
    this.#measuring.add(measurement)
    measurement.then(end, end)
    return measurement
  }

  /** Resolves once every site that is showing has been drawn, or is waiting on a hook that is parked. */
  drawn(): Promise<void> {
    return new Promise(resolve => this.#drawnWaiters.push(resolve))
  }

  /** Says whether anybody was waiting for that. */
  announceDrawn(): boolean {
    const waiters = this.#drawnWaiters.splice(0)
    for (const wake of waiters) wake()
    return waiters.length > 0
  }

  leaveRealWork(): void {
    this.#waitsForRealWork = false
  }

  /** Keeps an error in work that nobody was waiting for. */
  fail(error: unknown): void {
    this.#failure ??= { error }
  }

  throwFailure(): void {
    const failure = this.#failure
    this.#failure = undefined
    if (failure) throw failure.error
  }
}
