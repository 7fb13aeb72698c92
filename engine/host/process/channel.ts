import { Problem, type ProblemDetails } from '../../protocol/problem.ts'
import { HooksError, readThrown } from '../hooks-error.ts'

type Methods = Record<string, (...args: never[]) => unknown>
type WireError = { name: string; message: string; details?: ProblemDetails }

type Single =
  | { type: 'call'; id?: number; name: string; args: unknown[] }
  | { type: 'reply'; id: number; value?: unknown; error?: WireError }
  | { type: 'receipt'; handled: number }
export type Message = Single | Single[]

function toWire(error: unknown): WireError {
  const { name, message } = readThrown(error)
  if (!(error instanceof Problem)) return { name, message }
  return { name, message, details: { place: error.place, fix: error.fix, exitCode: error.exitCode } }
}

const fromWire = ({ name, message, details }: WireError): Error =>
  details ? new Problem(message, details) : Object.assign(new HooksError(message), { name })

/**
 * Calls between the parent and the child. Node hands over whatever has arrived in one burst, so messages are queued and
 * each gets a turn of the event loop to itself: what a mod sees then depends on their order alone, never on their timing.
 *
 * The end with a `beforeReceipt` answers each burst with one write: what came of it, and how many messages it has handled.
 * So the other end knows when the work is over without asking.
 */
export class Channel<Remote extends Methods, Local extends Methods> {
  readonly #write: (message: Message) => void
  readonly #local: Local
  readonly #waiting = new Map<number, { resolve(value: unknown): void; reject(error: unknown): void }>()
  readonly #mentioned: Single[] = []
  readonly #beforeReceipt: (() => void) | undefined
  #onReceipt: { resolve(): void; reject(error: unknown): void }[] = []
  #lastId = 0
  #sent = 0
  #received = 0
  #handledThere = 0
  #failure: Error | undefined

  constructor(write: (message: Message) => void, local: Local, { beforeReceipt }: { beforeReceipt?(): void } = {}) {
    this.#write = write
    this.#local = local
    this.#beforeReceipt = beforeReceipt
  }

  /** The number of the last message. */
  get sent(): number {
    return this.#sent
  }

  /** Whether the other end has handled that message, and all that came of it has been handled here. */
  hasHandled(message: number): boolean {
    return this.#handledThere >= message
  }

  nextReceipt(): Promise<void> {
    return new Promise((resolve, reject) =>
      this.#failure ? reject(this.#failure) : this.#onReceipt.push({ resolve, reject }),
    )
  }

  ask<Name extends keyof Remote & string>(
    name: Name,
    ...args: Parameters<Remote[Name]>
  ): Promise<Awaited<ReturnType<Remote[Name]>>> {
    return new Promise<unknown>((resolve, reject) => {
      if (this.#failure) throw this.#failure
      const id = ++this.#lastId
      this.#send({ type: 'call', id, name, args })
      this.#waiting.set(id, { resolve, reject })
    }) as Promise<Awaited<ReturnType<Remote[Name]>>>
  }

  tell<Name extends keyof Remote & string>(name: Name, ...args: Parameters<Remote[Name]>): void {
    if (!this.#failure) this.#send({ type: 'call', name, args })
  }

  /** Like `tell`, but it goes with the next message, or else after this turn. Each write wakes the other process. */
  mention<Name extends keyof Remote & string>(name: Name, ...args: Parameters<Remote[Name]>): void {
    this.#hold({ type: 'call', name, args })
  }

  receive(message: Message): void {
    const burst = [message].flat()
    for (const each of burst) setImmediate(() => void this.#handle(each))
    if (!this.#beforeReceipt) return
    const handled = (this.#received += burst.length)
    setImmediate(() => {
      if (handled !== this.#received) return
      this.#beforeReceipt?.()
      this.#send({ type: 'receipt', handled })
    })
  }

  /** Rejects every call that is waiting, and every later one. */
  fail(error: Error): void {
    this.#failure = error
    for (const { reject } of [...this.#waiting.values(), ...this.#onReceipt.splice(0)]) reject(error)
    this.#waiting.clear()
  }

  #hold(message: Single): void {
    if (this.#mentioned.push(message) > 1) return
    setImmediate(() => this.#mentioned.length > 0 && this.#send(this.#mentioned.pop()!))
  }

  #send(message: Single): void {
    this.#sent += this.#mentioned.length + 1
    this.#write(this.#mentioned.length > 0 ? [...this.#mentioned.splice(0), message] : message)
  }

  async #handle(message: Single): Promise<void> {
    if (message.type === 'receipt') {
      this.#handledThere = message.handled
      return this.#onReceipt.splice(0).forEach(({ resolve }) => resolve())
    }
    if (message.type === 'reply') {
      const waiting = this.#waiting.get(message.id)
      this.#waiting.delete(message.id)
      return message.error ? waiting?.reject(fromWire(message.error)) : waiting?.resolve(message.value)
    }
    const { id, name, args } = message
    const call = (): unknown => this.#local[name]!(...(args as never[]))
    if (id === undefined) return void call()
    let outcome: { value: unknown } | { error: WireError }
    try {
      outcome = { value: await call() }
    } catch (error) {
      outcome = { error: toWire(error) }
    }
    if (this.#failure) return
    if (this.#beforeReceipt) this.#hold({ type: 'reply', id, ...outcome })
    else this.#send({ type: 'reply', id, ...outcome })
  }
}
