const prototypeOf: (value: object) => Record<string, object> = Object.getPrototypeOf

const asyncGenerator = prototypeOf(async function* () {})
const generator = prototypeOf(function* () {})

export const iteratorPrototype: object = prototypeOf(generator.prototype!)
export const asyncIteratorPrototype: object = prototypeOf(asyncGenerator.prototype!)

const ERRORS = [Error, AggregateError, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError]

const GLOBALS = `Array ArrayBuffer BigInt BigInt64Array BigUint64Array Boolean DataView Date Float32Array Float64Array
  Function Int16Array Int32Array Int8Array Intl JSON Map Math Number Object Promise Proxy Reflect RegExp Set String
  Symbol Uint16Array Uint32Array Uint8Array Uint8ClampedArray WeakMap WeakSet console crypto performance`.split(/\s+/)

/** Absent from some versions of Node. */
export const NEWER_GLOBALS = 'Iterator Float16Array DisposableStack AsyncDisposableStack SuppressedError'.split(' ')

/**
 * A frozen property cannot be shadowed by assignment, so Claude Code makes these accessors, for `error.name = …` and
 * its kin. It does so for an array's `constructor` too, which in V8 would slow every `map` and `slice` fivefold.
 */
const OVERRIDABLE: [prototype: object, names: string[]][] = [
  [Object.prototype, Object.getOwnPropertyNames(Object.prototype).filter(name => name !== '__proto__')],
  [Function.prototype, ['constructor', 'length', 'name', 'toString']],
  [Array.prototype, ['toString']],
  [Date.prototype, ['constructor', 'toLocaleString', 'toString', 'valueOf']],
  [Error.prototype, ['toString']],
  ...ERRORS.map(({ prototype }): [object, string[]] => [prototype, ['constructor', 'message', 'name']]),
]

function allowOverride(prototype: object, name: string): void {
  const inherited: unknown = Reflect.get(prototype, name)
  Object.defineProperty(prototype, name, {
    get: () => inherited,
    set(this: unknown, value: unknown) {
      // Claude Code ignores an assignment on the prototype itself.
      if (this === prototype || Object(this) !== this) return
      Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true })
    },
  })
}

/** Freezes a built-in, and its prototype if it is a class. */
export function freeze(builtIn: unknown): void {
  Object.freeze(builtIn)
  if (typeof builtIn === 'function') Object.freeze(builtIn.prototype)
}

/** Reads no getter, so that no polyfill loads. */
const ownValue = (holder: object, name: string): unknown => Object.getOwnPropertyDescriptor(holder, name)?.value

/** Freezes what Claude Code does: the language's own objects, but neither the web's classes nor `Temporal`. */
export function freezeBuiltIns(): void {
  for (const [prototype, names] of OVERRIDABLE) for (const name of names) allowOverride(prototype, name)
  const iterators = [[].values(), new Map().keys(), new Set().keys(), ''[Symbol.iterator](), ''.matchAll(/./g)]
  const builtIns = [
    ...ERRORS,
    ...[...GLOBALS, ...NEWER_GLOBALS].map(name => ownValue(globalThis, name)),
    ...Object.getOwnPropertyNames(Intl).map(name => ownValue(Intl, name)),
    ...[...iterators, Int8Array, async () => {}].map(prototypeOf),
    ...[generator, asyncGenerator].flatMap(kind => [kind, kind.prototype]),
    iteratorPrototype,
    asyncIteratorPrototype,
    crypto.subtle,
  ]
  for (const builtIn of builtIns) freeze(builtIn)
  Object.defineProperty(globalThis, 'Error', { writable: false, configurable: false })
}
