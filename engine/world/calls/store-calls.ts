import { asString } from '../../transcript/fields.ts'
import { type Answers, asValues, type Setting } from '../setting.ts'

type Stored = { value: unknown; version: number }

/** Each plugin has a store of its own. The story's `store` is the first mod's. */
export function createStore({ fixture, options, onWorldStep }: Setting) {
  const first = options.mods[0]?.name
  const seeded = Object.entries(structuredClone(fixture.store ?? {}))
  const stores = new Map([
    [first, new Map<unknown, Stored>(seeded.map(([key, value]) => [key, { value, version: 1 }]))],
  ])
  let latest = 1

  function storeOf(plugin = first): Map<unknown, Stored> {
    const store = stores.get(plugin) ?? new Map<unknown, Stored>()
    stores.set(plugin, store)
    return store
  }

  onWorldStep.push(({ store = {} }) => {
    for (const [key, value] of Object.entries(structuredClone(store))) storeOf().set(key, { value, version: ++latest })
  })

  const answers: Answers = {
    'store.get': ({ key, isVersioned }, { plugin }) => {
      const { value, version = 0 } = storeOf(plugin).get(key) ?? {}
      return isVersioned ? { value, version } : { value }
    },
    ...asValues({
      'store.set': ({ key, value, ifVersion }, { plugin }) => {
        const version = storeOf(plugin).get(key)?.version ?? 0
        if (ifVersion !== undefined && ifVersion !== version) return { isSet: false, version }
        // The real store is a JSON file, so a Date comes back as a string.
        storeOf(plugin).set(key, { value: JSON.parse(JSON.stringify(value) ?? 'null'), version: ++latest })
        return ifVersion === undefined ? undefined : { isSet: true, version: latest }
      },
      'store.delete': ({ key, ifVersion }, { plugin }) => {
        const version = storeOf(plugin).get(key)?.version ?? 0
        if (ifVersion !== undefined && ifVersion !== version) return { isDeleted: false, version }
        storeOf(plugin).delete(key)
        return ifVersion === undefined ? undefined : { isDeleted: true, version: 0 }
      },
      'store.keys': (_, { plugin }) => [...storeOf(plugin).keys()],
    }),
  }
  const contents = (): Record<string, unknown> =>
    Object.fromEntries([...storeOf()].map(([key, { value }]) => [key, value]))
  return { answers, contents }
}

export function envCalls({ env }: Setting): Answers {
  return asValues({
    'env.get': ({ name }) => env.get(String(name)),
    'env.set': ({ name, value }) => {
      env.set(String(name), asString(value))
      return {}
    },
  })
}
