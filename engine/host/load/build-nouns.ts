import { isFields, type Fields } from '../../protocol/fields.ts'
import { MODELLED_VERSION } from '../../protocol/surface.ts'
import { createNoun, withheldNoun } from '../calls/plugin-noun.ts'
import { isManaged, type Failure, type Plugin } from '../chain/chain-types.ts'
import type { Engine } from '../engine.ts'
import { CORE_NOUNS, nounOf } from '../../catalog/events.ts'
import { HooksError } from '../hooks-error.ts'
import { LoadError } from './load-error.ts'

/** `$` as it passes between `engine.create` hooks: who provides each noun. The engine's own have no provider. */
type Nouns = Map<string, { provider: Plugin; methods: Fields } | undefined>

async function fold(engine: Engine, core: Nouns): Promise<Nouns> {
  const received = new Map<Plugin, { nouns: Nouns; view: Fields }>()
  const failures: Failure[] = []
  const plugins = engine.plugins.filter(({ mod }) => mod).map(({ name }) => name)
  const built = await engine.raise(
    'engine.create',
    { plugins },
    {
      bottom: () => core,
      onFailure: failure => failures.push(failure),
      receive(result, plugin) {
        const nouns = result as Nouns
        const view = Object.fromEntries([...nouns].map(([name]) => [name, viewOf(engine, plugin, nouns, name)]))
        received.set(plugin, { nouns, view })
        return view
      },
      release(answer, plugin): Nouns {
        if (!isFields(answer)) throw new HooksError('its engine.create hook must return $ with its nouns')
        const { nouns = new Map() as Nouns, view = {} } = received.get(plugin) ?? {}
        const mayWithhold = isManaged(plugin.tier)
        const kept: Nouns = new Map(
          [...(received.has(plugin) ? nouns : core)].filter(([name]) => !mayWithhold || name in answer),
        )
        for (const [name, methods] of Object.entries(answer)) {
          if (methods === view[name] || !isFields(methods)) continue
          if (core.has(name)) throw new HooksError(`its engine.create hook replaces $.${name}, which is the engine's`)
          // A name is its first adder's, though a managed plugin takes one from a person's.
          const holder = kept.get(name)?.provider
          if (!holder || (mayWithhold && holder.tier === 'user')) kept.set(name, { provider: plugin, methods })
        }
        return kept
      },
    },
  )
  // A glob that happens to select this event is no step of the build, and its failure unloads nothing.
  const failure = failures.find(({ hook }) => hook.pattern === 'engine.create')
  if (failure) throw new LoadError(failure.plugin.name, failure.error)
  return built as unknown as Nouns
}

function viewOf(engine: Engine, plugin: Plugin, nouns: Nouns, name: string): unknown {
  const added = nouns.get(name)
  return added ? createNoun(engine, plugin, { name, ...added }) : (plugin.dollar as Fields)[name]
}

/** Runs the `engine.create` hooks, and gives every plugin's `$` the nouns that they leave. */
export async function buildNouns(engine: Engine): Promise<void> {
  const mods = engine.plugins.filter(({ mod }) => mod)
  const core: Nouns = new Map(Object.keys(mods[0]?.dollar ?? {}).map(name => [name, undefined]))
  const nouns = engine.hears('engine.create') ? await fold(engine, core) : core
  for (const plugin of engine.plugins) {
    for (const { pattern } of plugin.hooks) {
      const noun = nounOf(pattern.replace(/^!/, ''))
      if (noun === '*' || CORE_NOUNS.has(noun) || nouns.has(noun)) continue
      const modelled = `Claude Code ${MODELLED_VERSION}, which modstage models, has none`
      throw new LoadError(
        plugin.name,
        `it hooks "${pattern}", but no loaded plugin provides $.${noun}, and ${modelled}`,
      )
    }
  }
  if (nouns === core) return
  for (const plugin of mods) {
    for (const name of new Set([...core.keys(), ...nouns.keys()])) {
      if (name === 'plugin') continue
      const value = nouns.has(name) ? viewOf(engine, plugin, nouns, name) : withheldNoun(plugin, name)
      Object.defineProperty(plugin.dollar, name, { value, enumerable: true })
    }
  }
}
