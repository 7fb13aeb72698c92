import { Problem, type ProblemDetails } from '../../protocol/problem.ts'
import { HooksError, readThrown } from '../hooks-error.ts'

type Methods = Record<string, (...args: never[]) => unknown>
type WireError = { name: string; message: string; details?: ProblemDetails }

type Single =
  | { type: 'call'; id?: number; name: string; args: unknown[] }
  | { type: 'reply'; id: number; value?: unknown; error?: WireError }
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
 */
export class Channel<Remote extends Methods, Local extends Methods> {
  readonly #write: (message: Message) => void
  readonly #local: Local
  readonly #waiting = new Map<number, { resolve(value: unknown): void; reject(error: unknown): void }>()
  readonly #mentioned: Single[] = []
  #lastId = 0
  #failure: Error | undefined

  constructor(write: (message: Message) => void, local: Local) {
    this.#write = write
    this.#local = local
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
    if (this.#mentioned.push({ type: 'call', name, args }) > 1) return
    setImmediate(() => this.#mentioned.length > 0 && this.#write(this.#mentioned.splice(0)))
  }

  receive(message: Message): void {
    for (const each of [message].flat()) setImmediate(() => void this.#handle(each))
  }

  /** Rejects every call that is waiting, and every later one. */
  fail(error: Error): void {
    this.#failure = error
    for (const { reject } of this.#waiting.values()) reject(error)
    this.#waiting.clear()
  }

  #send(message: Single): void {
    this.#write(this.#mentioned.length > 0 ? [...this.#mentioned.splice(0), message] : message)
  }

  async #handle(message: Single): Promise<void> {
    if (message.type === 'reply') {
      const waiting = this.#waiting.get(message.id)
      this.#waiting.delete(message.id)
      return message.error ? waiting?.reject(fromWire(message.error)) : waiting?.resolve(message.value)
    }
    const { id, name, args } = message
    const call = (): unknown => this.#local[name]!(...(args as never[]))
    if (id === undefined) return void call()
    try {
      const value = await call()
      if (!this.#failure) this.#send({ type: 'reply', id, value })
    } catch (error) {
      if (!this.#failure) this.#send({ type: 'reply', id, error: toWire(error) })
    }
  }
}
