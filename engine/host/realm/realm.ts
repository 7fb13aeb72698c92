import { format } from 'node:util'
import { isNativeError } from 'node:util/types'
import { constants, createContext } from 'node:vm'
import type { Bridge } from '../../guest/bridge.ts'
import { Fragment, h } from '../../guest/elements/h.ts'
import type * as Guest from '../../guest/main.ts'
import type { Bundle } from '../../loader/loaded-mod.ts'
import { PLACES_SYMBOL } from '../../validator/places.ts'
import { readThrown } from '../hooks-error.ts'
import { LIMITS } from '../limits.ts'
import { inspectable } from './inspectable.ts'
import { copyData } from './plain-data.ts'
import { guestScript, scriptOf } from './scripts.ts'

export type RealmOptions = Pick<Bridge, 'startTimer' | 'pinned'> & { print(text: string): void }

type AnyFunction = (...args: never[]) => unknown

const ERROR_CLASSES = ['TypeError', 'RangeError', 'SyntaxError', 'ReferenceError', 'EvalError', 'URIError'] as const
const PLACES = Symbol.for(PLACES_SYMBOL)

const LENT = {
  URL,
  URLSearchParams,
  TextDecoder,
  AbortController,
  AbortSignal,
  atob,
  btoa,
  encode: (text, encoding) => Buffer.from(text, encoding),
  encodeInto: (text, target) => new TextEncoder().encodeInto(text, target),
  isChildsError: value => value instanceof Error,
  decode: (bytes, encoding) => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString(encoding),
  // Few mods hash anything, and importing node:crypto slows every start.
  digest: (algorithm, bytes) =>
    process.getBuiltinModule('node:crypto').createHash(algorithm.replace('-', '')).update(bytes).digest(),
} satisfies Partial<Bridge>

const originals = new WeakMap<object, unknown>()

/** An error as it was first thrown, before any context adopted it. */
export const originalOf = (error: unknown): unknown => originals.get(error as object) ?? error

/** A fresh `node:vm` context with a hooks module's globals. It contains accidents, and is no security boundary. */
export class Realm {
  readonly global: typeof globalThis
  /** Kept from before the mod runs, which may replace the globals. */
  readonly builtIns: Pick<typeof globalThis, 'Object' | 'Array' | 'Promise' | 'Error'>
  readonly WasmModule: typeof WebAssembly.Module
  readonly #stateModule: object
  #served!: RealmOptions & { startedAt: number }

  static open(options: RealmOptions, keepsWasm = false): Realm {
    return new Realm({ isPinned: options.pinned !== undefined, keepsWasm }).serve(options)
  }

  /** It can run nothing until `serve` has been called. */
  constructor({ isPinned, keepsWasm = false }: { isPinned: boolean; keepsWasm?: boolean }) {
    // An ordinary context puts an interceptor on the global object, which makes `Math` and its kin 75 times slower.
    const codeGeneration = { strings: false, wasm: keepsWasm }
    this.global = createContext(constants.DONT_CONTEXTIFY, { codeGeneration }) as typeof globalThis
    const { Object: OwnObject, Array, Promise, Error, WebAssembly } = this.global
    this.builtIns = { Object: OwnObject, Array, Promise, Error }
    this.WasmModule = WebAssembly.Module

    let lines = 0
    const print = (text: string): void => this.#served.print(text)
    const pinned = { now: () => this.#served.pinned!.now(), random: () => this.#served.pinned!.random() }
    const guest = guestScript('runtime').runInContext(this.global)() as typeof Guest
    guest.install({
      ...LENT,
      ...(isPinned && { pinned }),
      elapsedMs: () => (isPinned ? pinned.now() - this.#served.startedAt : performance.now()),
      startTimer: (ms, callback) => this.#served.startTimer(ms, callback),
      keepsWasm,
      adoptError: error => this.adoptError(error),
      runPolyfill: (name, defineProperty) => guestScript(name).runInContext(this.global)(defineProperty),
      print(values) {
        if (++lines <= LIMITS.consoleLines) print(format(...values.map(value => inspectable(value))))
        else if (lines === LIMITS.consoleLines + 1) print(`(console lines past ${LIMITS.consoleLines} are left out)`)
      },
    })
    this.#stateModule = guest.stateModule
    // The bundle notes where each element was written, in a table that the validator reads out here.
    const places = ((globalThis as Record<symbol, unknown>)[PLACES] ??= new WeakMap())
    Object.defineProperty(this.global, PLACES, { value: places })
    Object.assign(this.global, { h: this.lend(h), Fragment })
  }

  /** Gives the context its clock and its console. */
  serve(options: RealmOptions): this {
    this.#served = { ...options, startedAt: options.pinned?.now() ?? 0 }
    return this
  }

  /** A copy of plain data that belongs to this context. */
  adopt(value: unknown, isFrozen = false): unknown {
    return copyData(value, this.builtIns, isFrozen)
  }

  /** The same error as one of this context, where `instanceof Error` holds. */
  adoptError(thrown: unknown): unknown {
    const isError = isNativeError(thrown) || thrown instanceof Error
    if (!isError || this.builtIns.Error.prototype.isPrototypeOf(thrown as object)) return thrown
    const { name, message, stack } = readThrown(thrown)
    const known = ERROR_CLASSES.find(one => one === name)
    const error = new (known ? this.global[known] : this.builtIns.Error)(message)
    originals.set(error, originalOf(thrown))
    return Object.defineProperties(error, {
      name: { value: name, writable: true, configurable: true },
      stack: { value: stack, writable: true, configurable: true },
    })
  }

  /** The same outcome as a promise of this context. */
  adoptPromise(work: Promise<unknown>, adopt = (value: unknown) => this.adopt(value)): Promise<unknown> {
    return new this.builtIns.Promise((resolve, reject) => {
      work.then(value => resolve(adopt(value))).catch(error => reject(this.adoptError(error)))
    })
  }

  /** One of our functions, throwing errors of this context. */
  lend<Lent extends AnyFunction>(work: Lent): Lent {
    const lent = (...args: never[]): unknown => {
      try {
        return work(...args)
      } catch (error) {
        throw this.adoptError(error)
      }
    }
    return Object.defineProperty(lent, 'name', { value: work.name }) as Lent
  }

  /** Runs a bundle here and gives its exports. */
  async run(bundle: Bundle, testing?: object): Promise<Record<string, unknown>> {
    const start = scriptOf(bundle).runInContext(this.global, { displayErrors: false }) as (
      require: (name: string) => object,
    ) => Record<string, unknown>
    return start(name => {
      if (name === 'claude-code') return { ...this.#stateModule }
      if (name === 'claude-code/testing' && testing) return testing
      throw new this.builtIns.Error(`${name} cannot be imported here`)
    })
  }
}
