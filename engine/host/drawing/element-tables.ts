import { elementTable, type ElementTable } from '../../guest/elements/element-table.ts'
import { Fragment } from '../../guest/elements/h.ts'
import { COMPONENTS } from '../../protocol/component.ts'
import { fieldsOf, type Fields } from '../../protocol/fields.ts'
import { SURFACES, type Surface } from '../../protocol/surface.ts'
import type { Plugin } from '../chain/chain-types.ts'
import type { Engine } from '../engine.ts'
import { HooksError } from '../hooks-error.ts'
import type { Realm } from '../realm/realm.ts'

export const lendTable = (realm: Realm, table: ElementTable): ElementTable =>
  Object.freeze(Object.fromEntries(Object.entries(table).map(([name, construct]) => [name, realm.lend(construct)])))

/** What `$.ui.resolve` gives each plugin: the surface's elements, as other plugins' `ui.resolve` hooks left them. */
export class ElementTables {
  readonly #engine: Engine
  readonly #tables = new Map<string, ElementTable>()

  constructor(engine: Engine) {
    this.#engine = engine
  }

  of(plugin: Plugin, { surface, component }: Fields): ElementTable {
    if (!SURFACES.includes(surface as Surface)) {
      throw new HooksError(`${plugin.name}: $.ui.resolve takes the e of a ui.render hook, with its surface`)
    }
    const key = `${plugin.name} ${surface}`
    const site = COMPONENTS.find(name => name === component) ?? 'Pane'
    const known = this.#tables.get(`${key} ${site}`) ?? this.#tables.get(key)
    if (known) return known
    this.#tables.set(key, lendTable(plugin.realm, elementTable(surface as Surface)))
    return this.#tables.get(key)!
  }

  /** Runs the `ui.resolve` hooks, once for each plugin, surface and component. */
  async resolve(): Promise<void> {
    const { plugins } = this.#engine
    this.#tables.clear()
    const stylists = plugins.filter(({ hooks }) => hooks.some(({ pattern }) => pattern === 'ui.resolve'))
    for (const plugin of plugins) {
      const others = stylists.filter(stylist => stylist !== plugin)
      for (const surface of others.length > 0 ? SURFACES : []) {
        const own = elementTable(surface)
        const complete = (table: unknown): Fields =>
          Object.fromEntries(Object.keys(own).map(name => [name, fieldsOf(table)[name] ?? Fragment]))
        const options = { plugins: others, bottom: () => own, receive: complete, release: complete }
        for (const component of COMPONENTS) {
          const table = await this.#engine.raise('ui.resolve', { surface, component }, options)
          this.#tables.set(`${plugin.name} ${surface} ${component}`, lendTable(plugin.realm, table as ElementTable))
        }
      }
    }
  }
}
