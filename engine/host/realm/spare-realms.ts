import { Realm, type RealmOptions } from './realm.ts'

/** Each was made for a session and has run no mod. */
const spares: Realm[] = []

/** Makes contexts ahead of time, one in each turn of the event loop, so that the next sessions start sooner. */
export function stockRealms(count: number): void {
  if (spares.length >= count) return
  spares.push(new Realm({ isPinned: true }))
  setImmediate(stockRealms, count)
}

/** A context that no mod has run in. */
export function openRealm({ keepsWasm, ...options }: RealmOptions & { keepsWasm: boolean }): Realm {
  const spare = options.pinned && !keepsWasm ? spares.pop() : undefined
  return spare?.serve(options) ?? Realm.open(options, keepsWasm)
}
