import { HooksError } from '../hooks-error.ts'
import type { Realm } from '../realm/realm.ts'
import type { Emit } from './chain-types.ts'

type Step = IteratorResult<unknown, unknown>
type Deferred<Value> = { promise: Promise<Value>; resolve(value: Value): void; reject(error: unknown): void }

export function deferred<Value>(): Deferred<Value> {
  const settle = {} as Deferred<Value>
  settle.promise = new Promise((resolve, reject) => Object.assign(settle, { resolve, reject }))
  settle.promise.catch(() => {})
  return settle
}

/** Work that emits chunks, read one pull at a time. It starts at the first pull, and waits at each chunk. */
export class Source {
  readonly #start: (emit: Emit) => Promise<unknown>
  readonly #end = deferred<unknown>()
  readonly #pulls: Deferred<Step>[] = []
  readonly #offers: { chunk: unknown }[] = []
  #demand = deferred<void>()
  #state: 'new' | 'running' | 'ended' = 'new'

  constructor(start: (emit: Emit) => Promise<unknown>) {
    this.#start = start
  }

  get result(): Promise<unknown> {
    return this.#end.promise
  }

  pull(): Promise<Step> {
    const offer = this.#offers.shift()
    if (offer) return Promise.resolve({ done: false, value: offer.chunk })
    if (this.#state === 'ended') return this.result.then(value => ({ done: true, value }))
    const pull = deferred<Step>()
    this.#pulls.push(pull)
    this.#demand.resolve()
    if (this.#state === 'new') this.#run()
    return pull.promise
  }

  /** Passes on every chunk that has not been read yet, and gives the result. */
  async drain(emit: Emit | undefined): Promise<unknown> {
    for (;;) {
      const { done, value } = await this.pull()
      if (done) return value
      await emit?.(value)
    }
  }

  /** Lets the work run on to its end, now that nobody reads it. */
  abandon(): void {
    if (this.#state === 'running') this.drain(undefined).catch(() => {})
  }

  #run(): void {
    this.#state = 'running'
    void this.#start(chunk => this.#offer(chunk))
      .then(this.#end.resolve, this.#end.reject)
      .then(() => {
        this.#state = 'ended'
        for (const pull of this.#pulls.splice(0)) this.pull().then(pull.resolve, pull.reject)
      })
  }

  async #offer(chunk: unknown): Promise<void> {
    const pull = this.#pulls.shift()
    if (pull) pull.resolve({ done: false, value: chunk })
    else this.#offers.push({ chunk })
    if (this.#pulls.length === 0) await (this.#demand = deferred<void>()).promise
  }
}

type ViewOptions = { onPull?(pull: Promise<unknown>): void; onClose?(): void }

/** A source as a mod holds it: an async generator with a `result`. */
export function streamView(source: Source, realm: Realm, { onPull, onClose }: ViewOptions = {}): object {
  const closing = deferred<never>()
  let isOver = false
  let result: Promise<unknown> | undefined
  const close = (value: unknown): Promise<unknown> => {
    if (!isOver) {
      closing.reject(new HooksError('the stream was closed before its end'))
      onClose?.()
    }
    isOver = true
    return realm.builtIns.Promise.resolve({ done: true, value })
  }
  const view = {
    next(): Promise<unknown> {
      if (isOver) return close(undefined)
      const pull = source.pull()
      pull.then(
        ({ done }) => (isOver ||= done === true),
        () => (isOver = true),
      )
      onPull?.(pull)
      return realm.adoptPromise(pull)
    },
    return: close,
    throw: (error: unknown) => close(undefined).then(() => Promise.reject(error)),
    get result(): Promise<unknown> {
      result ??= realm.adoptPromise(Promise.race([source.result, closing.promise]))
      result.catch(() => {})
      return result
    },
    [Symbol.asyncIterator]: () => view,
  }
  return view
}
