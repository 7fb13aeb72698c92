import type { Bridge } from './bridge.ts'
import { define } from './define.ts'

const bytesOf = (data: ArrayBuffer | ArrayBufferView): Uint8Array =>
  ArrayBuffer.isView(data) ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength) : new Uint8Array(data)

function timers({ startTimer }: Bridge): Record<string, unknown> {
  const cancels = new Map<unknown, () => void>()
  let lastId = 0
  const starter =
    (repeats: boolean) =>
    (callback: (...args: unknown[]) => void, ms: unknown = 0, ...args: unknown[]): number => {
      const id = ++lastId
      const wait = Math.max(Number(ms) || 0, repeats ? 1 : 0)
      const fire = (): void => {
        if (repeats) cancels.set(id, startTimer(wait, fire))
        else cancels.delete(id)
        callback(...args)
      }
      cancels.set(id, startTimer(wait, fire))
      return id
    }
  const clear = (id: unknown): void => {
    cancels.get(id)?.()
    cancels.delete(id)
  }
  return { setTimeout: starter(false), setInterval: starter(true), clearTimeout: clear, clearInterval: clear }
}

function cryptoOf({ digest }: Bridge): object {
  const getRandomValues = <View extends ArrayBufferView>(view: View): View => {
    bytesOf(view).forEach((_, index, bytes) => (bytes[index] = Math.random() * 256))
    return view
  }
  const digit = (kind: string): string =>
    Math.floor(kind === 'x' ? Math.random() * 16 : 8 + Math.random() * 4).toString(16)
  return {
    getRandomValues,
    randomUUID: () => 'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, digit),
    subtle: {
      digest: async (algorithm: string | { name: string }, data: ArrayBuffer | ArrayBufferView) =>
        new Uint8Array(digest(typeof algorithm === 'string' ? algorithm : algorithm.name, bytesOf(data))).buffer,
    },
  }
}

/** The web APIs of a hooks module, over Node's own, with results and errors that belong to this context. */
export function installWebGlobals(bridge: Bridge): void {
  function attempt<Result>(work: () => Result): Result {
    try {
      return work()
    } catch (error) {
      throw bridge.adoptError(error)
    }
  }
  const owned = <Class extends new (...args: never[]) => object>(Lent: Class): Class =>
    new Proxy(Lent, {
      construct: (target, args, newTarget) => attempt(() => Reflect.construct(target, args, newTarget)),
    })

  // The lent classes make errors that are never adopted, such as an aborted signal's `reason`.
  const isInstance = Function.prototype[Symbol.hasInstance]
  define(Error, {
    [Symbol.hasInstance](this: unknown, value: unknown): boolean {
      return isInstance.call(this, value) || (this === Error && bridge.isChildsError(value))
    },
  })

  const levels = ['log', 'info', 'warn', 'error', 'debug']
  define(globalThis, {
    ...timers(bridge),
    URL: owned(bridge.URL),
    URLSearchParams: owned(bridge.URLSearchParams),
    TextDecoder: owned(bridge.TextDecoder),
    TextEncoder: class TextEncoder {
      readonly encoding = 'utf-8'
      encode(text: unknown = ''): Uint8Array {
        return new Uint8Array(bridge.encode(String(text), 'utf8'))
      }
      encodeInto(text: string, target: Uint8Array): { read: number; written: number } {
        return bridge.encodeInto(text, target)
      }
    },
    AbortController: bridge.AbortController,
    // Claude Code has no `AbortSignal.timeout`.
    AbortSignal: new Proxy(bridge.AbortSignal, {
      get: (target, name) => (name === 'timeout' ? undefined : Reflect.get(target, name)),
      has: (target, name) => name !== 'timeout' && name in target,
    }),
    atob: (text: string) => attempt(() => bridge.atob(text)),
    btoa: (text: string) => attempt(() => bridge.btoa(text)),
    crypto: cryptoOf(bridge),
    performance: { now: () => bridge.elapsedMs() },
    console: Object.fromEntries(levels.map(level => [level, (...values: unknown[]) => bridge.print(values)])),
  })
}
