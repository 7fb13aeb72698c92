import type { LoadedMod } from '../../loader/loaded-mod.ts'
import type { Fields } from '../../protocol/fields.ts'
import { createDollar } from '../calls/dollar.ts'
import { selects } from '../../catalog/patterns.ts'
import { Abort } from '../chain/abort.ts'
import { isManaged, TIERS, type Plugin, type Tier } from '../chain/chain-types.ts'
import type { Engine } from '../engine.ts'
import { noteActivity } from '../activity.ts'
import { pick } from '../realm/plain-data.ts'
import { buildNouns } from './build-nouns.ts'
import { LoadError } from './load-error.ts'
import { createRegistrar } from './registrar.ts'
import { resolveOptions } from './user-options.ts'

export type PluginSource = { mod: LoadedMod; tier?: Tier; options?: Fields }

const PARTS = 'hooks mcpServers lspServers skills commands agents outputStyles themes monitors bin'.split(' ')

async function register(engine: Engine, { mod, tier = 'user', options }: PluginSource): Promise<Plugin> {
  const { name, root } = mod
  const keepsWasm = mod.uses?.calls?.includes('wasm.compile')
  const id = `${name}@${engine.options.mode === 'test' ? 'claude-plugin-test' : 'inline'}`
  const life = new Abort()
  const plugin: Plugin = {
    name,
    root,
    tier,
    id,
    mod,
    realm: engine.createRealm({ name, life }, keepsWasm),
    life,
    hooks: [],
    dollar: {},
  }
  plugin.dollar = createDollar(engine, plugin)
  engine.registering.add(plugin)
  noteActivity(name, 'register', 'function')
  try {
    if (mod.nextTo?.length && !isManaged(tier)) {
      throw new Error(`it calls next.to, which only a plugin in the prepend or append tier may`)
    }
    const values = plugin.realm.adopt(resolveOptions(mod.manifest, options), true)
    for (const bundle of mod.modules) {
      const { register: start } = await plugin.realm.run(bundle)
      if (typeof start !== 'function') throw new Error('it exports no register function')
      await start(createRegistrar(engine, plugin), values)
    }
  } catch (error) {
    throw new LoadError(name, error)
  } finally {
    engine.registering.delete(plugin)
  }
  return plugin
}

/** Lets the plugins above one, and a test's hooks, refuse it. */
async function admit(engine: Engine, plugin: Plugin, mod: LoadedMod): Promise<void> {
  const judges = engine.plugins.filter((one, index) => !one.mod || index < engine.plugins.indexOf(plugin))
  const input = {
    ...pick(plugin, 'name tier root'),
    ...pick(mod.manifest, 'version'),
    provenance: plugin.id,
    uses: { events: [], calls: [], ...mod.uses },
    provides: { ...Object.fromEntries(PARTS.map(part => [part, []])), modules: mod.modules.map(({ file }) => file) },
    unread: [],
    hosts: { named: [], open: [] },
  }
  const { refuse } = await engine.raise('plugin.register', input, { plugins: judges, bottom: () => ({ allow: true }) })
  if (refuse !== undefined) throw new LoadError(plugin.name, `a plugin.register hook refused it: ${refuse}`)
}

/** Runs each mod's `register` in a context of its own, and seats them above a test's hooks. */
export async function loadPlugins(engine: Engine, sources: PluginSource[], test?: Plugin): Promise<void> {
  const plugins: Plugin[] = []
  for (const source of sources) {
    const { name } = source.mod
    if (plugins.some(plugin => plugin.name === name)) throw new LoadError(name, 'two plugins have that name')
    plugins.push(await register(engine, source))
  }
  plugins.sort((one, other) => TIERS.indexOf(one.tier) - TIERS.indexOf(other.tier))
  engine.plugins = test ? [...plugins, test] : plugins
  await ready(engine, plugins)
}

/** A hook on `*` does not count. */
const shapesOthers = ({ hooks }: Plugin): boolean =>
  hooks.some(
    ({ pattern }) => pattern !== '*' && ['engine.create', 'plugin.register'].some(event => selects(pattern, event)),
  )

/**
 * Puts a fresh copy of a mod in its place, and of every mod when one of them has a say in how the others load. Resolves
 * with the copies that were replaced. When it rejects, they are still running.
 */
export async function reloadPlugin(
  engine: Engine,
  mod: LoadedMod,
  options: Map<string, Fields | undefined>,
): Promise<Plugin[]> {
  const before = engine.plugins
  const old = before.find(({ name }) => name === mod.name)
  if (!old) throw new LoadError(mod.name, 'no mod of that name is running')
  const again = (source: LoadedMod, { name, tier }: Plugin): Promise<Plugin> =>
    register(engine, { mod: source, tier, options: options.get(name) })
  const fresh = new Map([[old, await again(mod, old)]])
  const isForAll = [...before, ...fresh.values()].some(plugin => plugin.mod && shapesOthers(plugin))
  for (const other of isForAll ? before : []) {
    if (other.mod && other !== old) fresh.set(other, await again(other.mod, other))
  }
  engine.plugins = before.map(plugin => fresh.get(plugin) ?? plugin)
  await ready(engine, [...fresh.values()]).catch((error: unknown) => {
    engine.plugins = before
    throw error
  })
  return [...fresh.keys()]
}

/** Takes plugins that have been registered and seated through the rest of their loading. */
async function ready(engine: Engine, plugins: Plugin[]): Promise<void> {
  await buildNouns(engine)
  for (const plugin of plugins) Object.freeze(plugin.dollar)
  if (engine.hears('plugin.register')) for (const plugin of plugins) await admit(engine, plugin, plugin.mod!)
  await engine.drawings.tables.resolve()
  for (const plugin of plugins) engine.reports.loaded(plugin)
}
