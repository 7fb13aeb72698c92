import { createHash } from 'node:crypto'
import { MAX_PAYLOAD } from '../../catalog/calls/call-row.ts'
import type { Fields } from '../../protocol/fields.ts'
import { type Answers, asValues, callFailure, type Setting } from '../setting.ts'

/** The real store is a JSON file, so a Date comes back as a string. */
type Stored = { json: string; version: number }

/** As an object, which is what puts keys that are whole numbers first. */
const contentsOf = (store: Map<string, Stored>): Fields =>
  Object.fromEntries([...store].map(([key, { json }]) => [key, JSON.parse(json)]))

/** The length of the whole store as JSON. */
const lengthOf = (store: Map<string, Stored>): number =>
  [...store].reduce((sum, [key, { json }]) => sum + JSON.stringify(key).length + json.length + 2, 1)

/** Each plugin has a store of its own. The story's `store` is the first mod's. */
export function createStore({ fixture, options, onWorldStep }: Setting) {
  const first = options.mods[0]?.name
  const stores = new Map<string | undefined, Map<string, Stored>>()
  let writes = 0

  function storeOf(plugin = first): Map<string, Stored> {
    const store = stores.get(plugin) ?? new Map<string, Stored>()
    stores.set(plugin, store)
    return store
  }

  /** Real versions are random 48-bit numbers, so a mod cannot count on their order. These repeat from run to run. */
  const stored = (value: unknown): Stored => ({
    json: JSON.stringify(value) ?? 'null',
    version: createHash('sha1').update(String(++writes)).digest().readUIntBE(0, 6),
  })

  function layOver({ store = {} }: { store?: Fields }): void {
    for (const [key, value] of Object.entries(store)) storeOf().set(key, stored(value))
  }
  layOver(fixture)
  onWorldStep.push(layOver)

  const answers: Answers = {
    'store.get': ({ key, isVersioned }, { plugin }) => {
      const { json, version = 0 } = storeOf(plugin).get(String(key)) ?? {}
      const value: unknown = json && JSON.parse(json)
      return isVersioned ? { value, version } : { value }
    },
    ...asValues({
      'store.set': ({ key, value, ifVersion }, call) => {
        const store = storeOf(call.plugin)
        const version = store.get(key)?.version ?? 0
        if (ifVersion !== undefined && ifVersion !== version) return { isSet: false, version }
        const entry = stored(value)
        if (lengthOf(new Map(store).set(key, entry)) > MAX_PAYLOAD) {
          throw callFailure(call, key, `failed: the whole store holds at most ${MAX_PAYLOAD} characters of JSON`)
        }
        store.set(key, entry)
        return ifVersion === undefined ? undefined : { isSet: true, version: entry.version }
      },
      'store.delete': ({ key, ifVersion }, { plugin }) => {
        const version = storeOf(plugin).get(key)?.version ?? 0
        if (ifVersion !== undefined && ifVersion !== version) return { isDeleted: false, version }
        storeOf(plugin).delete(key)
        return ifVersion === undefined ? undefined : { isDeleted: true, version: 0 }
      },
      'store.keys': (_, { plugin }) => Object.keys(Object.fromEntries(storeOf(plugin))),
    }),
  }
  return { answers, contents: (): Fields => contentsOf(storeOf()) }
}
