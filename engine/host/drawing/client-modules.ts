import { clientElementTable, type ElementTable } from '../../guest/elements/element-table.ts'
import type { Plugin } from '../chain/chain-types.ts'
import type { Engine } from '../engine.ts'
import type { Realm } from '../realm/realm.ts'
import { lendTable } from './element-tables.ts'

export type ClientModule = { realm: Realm; elements: ElementTable; draw(props: unknown, surface: object): unknown }

/** A Client's only clock is `surface.every`. */
const TIMERS = ['setTimeout', 'setInterval', 'clearTimeout', 'clearInterval']

/** Each plugin's Client modules, which share a context that its hooks are not in. */
export class ClientModules {
  readonly #engine: Engine
  readonly #realms = new Map<Plugin, Realm>()
  readonly #modules = new Map<string, Promise<ClientModule>>()

  constructor(engine: Engine) {
    this.#engine = engine
  }

  load(plugin: Plugin, path: string): Promise<ClientModule> {
    const key = `${plugin.name}/${path}`
    if (!this.#modules.has(key)) this.#modules.set(key, this.#run(plugin, path))
    return this.#modules.get(key)!
  }

  forget(plugin: Plugin): void {
    this.#realms.delete(plugin)
    for (const key of this.#modules.keys()) if (key.startsWith(`${plugin.name}/`)) this.#modules.delete(key)
  }

  async #run(plugin: Plugin, path: string): Promise<ClientModule> {
    const clients = plugin.mod?.clients ?? {}
    if (!Object.hasOwn(clients, path))
      throw new Error('it is not loaded; write the path as a literal in the hooks module')
    const realm = this.#realms.get(plugin) ?? this.#engine.createRealm(plugin)
    this.#realms.set(plugin, realm)
    for (const name of TIMERS) Reflect.deleteProperty(realm.global, name)
    const exports = await realm.run(clients[path]!)
    const named = Object.keys(exports).filter(name => /^[A-Z]/.test(name) && typeof exports[name] === 'function')
    const draw = exports.default ?? (named.length === 1 ? exports[named[0]!] : undefined)
    if (typeof draw !== 'function') throw new Error('it needs a default export, or one PascalCase export, that draws')
    return { realm, elements: lendTable(realm, clientElementTable()), draw: draw as ClientModule['draw'] }
  }
}
