import type { Fields } from '../protocol/fields.ts'
import { HooksError } from './hooks-error.ts'

type Write = { value: unknown; version: number; moment: number }

/** How many writes back a running dispatch can still read. */
const KEPT_WRITES = 16

/** What one plugin may keep with the conversation. */
const LASTING = { values: 256, characters: 400_000 }

export const stateKey = ({ plugin, key, id }: Fields): string => `${plugin}.${key}${id === undefined ? '' : `[${id}]`}`

/** `$.state`: versioned values, readable as they stood at an earlier moment. */
export class StateStore {
  moment = 0
  readonly #writes = new Map<string, Write[]>()
  /** The length of each value that lasts, by plugin and key. */
  readonly #lasting = new Map<unknown, Map<string, number>>()

  read(key: string, moment = this.moment): { value: unknown; version: number } {
    const writes = this.#writes.get(key) ?? []
    const oldest = writes.length === KEPT_WRITES ? writes[0] : undefined
    const write = writes.findLast(one => one.moment <= moment) ?? oldest
    return { value: write?.value, version: write?.version ?? 0 }
  }

  write(input: Fields): { isSet: boolean; version: number } {
    const { value, ifVersion } = input
    const key = stateKey(input)
    const { version } = this.read(key)
    if (ifVersion !== undefined && ifVersion !== version) return { isSet: false, version }
    this.#countLasting(key, input)
    const earlier = this.#writes.get(key)?.slice(1 - KEPT_WRITES) ?? []
    this.#writes.set(key, [...earlier, { value, version: version + 1, moment: ++this.moment }])
    return { isSet: true, version: version + 1 }
  }

  #countLasting(key: string, { plugin, value, lasts }: Fields): void {
    if (!lasts) return void this.#lasting.get(plugin)?.delete(key)
    const kept = new Map(this.#lasting.get(plugin)).set(key, JSON.stringify(value).length)
    if (kept.size > LASTING.values || [...kept.values()].reduce((sum, length) => sum + length) > LASTING.characters) {
      const most = `${LASTING.values} values, of ${LASTING.characters} characters in all`
      throw new HooksError(`${plugin}: $.state.set: lasts keeps at most ${most}. Keep the rest in $.store.`)
    }
    this.#lasting.set(plugin, kept)
  }

  /** Returns the keys that had been written. */
  empty(): string[] {
    const keys = [...this.#writes.keys()]
    this.#writes.clear()
    this.#lasting.clear()
    return keys
  }

  values(): Fields {
    return Object.fromEntries([...this.#writes.keys()].map(key => [key, this.read(key).value]))
  }
}
