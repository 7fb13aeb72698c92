import type { Fields } from '../protocol/fields.ts'

type Write = { value: unknown; version: number; moment: number }

/** How many writes back a running dispatch can still read. */
const KEPT_WRITES = 16

export const stateKey = ({ plugin, key, id }: Fields): string => `${plugin}.${key}${id === undefined ? '' : `[${id}]`}`

/** `$.state`: versioned values, readable as they stood at an earlier moment. */
export class StateStore {
  moment = 0
  readonly #writes = new Map<string, Write[]>()

  read(key: string, moment = this.moment): { value: unknown; version: number } {
    const writes = this.#writes.get(key) ?? []
    const oldest = writes.length === KEPT_WRITES ? writes[0] : undefined
    const write = writes.findLast(one => one.moment <= moment) ?? oldest
    return { value: write?.value, version: write?.version ?? 0 }
  }

  write(key: string, value: unknown, ifVersion: unknown): { isSet: boolean; version: number } {
    const { version } = this.read(key)
    if (ifVersion !== undefined && ifVersion !== version) return { isSet: false, version }
    const earlier = this.#writes.get(key)?.slice(1 - KEPT_WRITES) ?? []
    this.#writes.set(key, [...earlier, { value, version: version + 1, moment: ++this.moment }])
    return { isSet: true, version: version + 1 }
  }

  /** Returns the keys that had been written. */
  empty(): string[] {
    const keys = [...this.#writes.keys()]
    this.#writes.clear()
    return keys
  }

  values(): Fields {
    return Object.fromEntries([...this.#writes.keys()].map(key => [key, this.read(key).value]))
  }
}
