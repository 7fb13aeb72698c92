import { define } from './define.ts'

const iteratorPrototype: object = Object.getPrototypeOf(Object.getPrototypeOf([].values()))

/** What polyfills.ts provides. */
const POLYFILLED: [target: object, names: string][] = [
  [globalThis, 'Iterator Float16Array structuredClone'],
  [iteratorPrototype, 'map filter take drop flatMap reduce toArray forEach some every find'],
  [Set.prototype, 'union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom'],
  [Map.prototype, 'getOrInsert getOrInsertComputed'],
  [Uint8Array.prototype, 'setFromBase64 setFromHex'],
  [DataView.prototype, 'getFloat16 setFloat16'],
  [Object, 'groupBy'],
  [Map, 'groupBy'],
  [Array, 'fromAsync'],
  [Promise, 'withResolvers try'],
  [RegExp, 'escape'],
  [Math, 'f16round sumPrecise'],
  [Error, 'isError'],
]

/** The polyfills cost several times what a context does and few mods need one, so the first use loads them. */
export function installLazyPolyfills(load: () => void): void {
  const stubs = POLYFILLED.flatMap(([target, names]) =>
    names
      .split(' ')
      .filter(name => !(name in target))
      .map(name => ({ target, name })),
  )
  for (const { target, name } of stubs) {
    Object.defineProperty(target, name, {
      configurable: true,
      get(): unknown {
        for (const stub of stubs) {
          const isUntouched = Object.getOwnPropertyDescriptor(stub.target, stub.name)?.get
          if (isUntouched) Reflect.deleteProperty(stub.target, stub.name)
        }
        load()
        return Reflect.get(target, name)
      },
      set(this: object, value: unknown) {
        define(this, { [name]: value })
        if (this !== target) Object.defineProperty(this, name, { enumerable: true })
      },
    })
  }
}
