import type { Bridge, Polyfill } from './bridge.ts'
import { freeze, iteratorPrototype, NEWER_GLOBALS } from './built-ins.ts'
import { define } from './define.ts'

type Members = [target: object, names: string][]

/** What each script provides. */
const POLYFILLED: Record<Polyfill, Members> = {
  polyfills: [
    [globalThis, `structuredClone ${NEWER_GLOBALS.join(' ')}`],
    [iteratorPrototype, 'map filter take drop flatMap reduce toArray forEach some every find'],
    [iteratorPrototype, 'chunks windows includes join'],
    [Reflect.get(globalThis, 'Iterator') ?? {}, 'concat zip zipKeyed'],
    [Set.prototype, 'union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom'],
    [Map.prototype, 'getOrInsert getOrInsertComputed'],
    [WeakMap.prototype, 'getOrInsert getOrInsertComputed'],
    [Uint8Array.prototype, 'setFromBase64 setFromHex'],
    [DataView.prototype, 'getFloat16 setFloat16'],
    [Object, 'groupBy'],
    [Map, 'groupBy'],
    [Array, 'fromAsync'],
    [Promise, 'withResolvers try allKeyed allSettledKeyed'],
    [RegExp, 'escape'],
    [Math, 'f16round sumPrecise'],
    [Error, 'isError'],
  ],
  temporal: [
    [globalThis, 'Temporal'],
    [Date.prototype, 'toTemporalInstant'],
  ],
  'duration-format': [[Intl, 'DurationFormat']],
}

/** Puts a getter in the place of each missing member. The first one that is read runs the script. */
function deferScript(members: Members, run: (defineProperty: typeof Object.defineProperty) => void): void {
  const provided = new Map<unknown, Map<PropertyKey, unknown>>()
  let stage: 'waiting' | 'running' | 'done' = 'waiting'

  /** The built-ins are frozen by the time that the script runs, so what it adds to them is kept for the getters. */
  const defineProperty: typeof Object.defineProperty = (target, name, descriptor) => {
    const values = provided.get(target)
    if (values?.has(name)) values.set(name, descriptor.value)
    else Reflect.defineProperty(target as object, name, descriptor)
    return target
  }

  function start(): void {
    stage = 'running'
    run(defineProperty)
    stage = 'done'
    for (const name of NEWER_GLOBALS) freeze(provided.get(globalThis)?.get(name))
  }

  for (const [target, names] of members) {
    const values = provided.get(target) ?? new Map<PropertyKey, unknown>()
    provided.set(target, values)
    for (const name of names.split(' ')) {
      if (name in target) continue
      values.set(name, undefined)
      const get = (): unknown => {
        if (stage === 'waiting') start()
        return values.get(name)
      }
      const set = (value: unknown): void => {
        if (stage === 'running') values.set(name, value)
        else define(target, { [name]: value })
      }
      // Only a global can be assigned: the other targets are about to be frozen.
      Object.defineProperty(target, name, { configurable: true, get, ...(target === globalThis && { set }) })
    }
  }
}

/** The polyfills cost several times what a context does and few mods need one, so the first use loads them. */
export function installLazyPolyfills({ runPolyfill }: Bridge): void {
  for (const name of Object.keys(POLYFILLED) as Polyfill[]) {
    deferScript(POLYFILLED[name], defineProperty => runPolyfill(name, defineProperty))
  }
}
