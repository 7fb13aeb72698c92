import { isAsyncFunction, isGeneratorFunction } from 'node:util/types'
import { CORE_NOUNS, EVENTS, nounOf, eventRow } from '../../catalog/events.ts'
import { covers, isEventName, isPattern } from '../../catalog/patterns.ts'
import { isFields, type Fields } from '../../protocol/fields.ts'
import { MODELLED_VERSION } from '../../protocol/surface.ts'
import type { Hook, HookFunction, Plugin } from '../chain/chain-types.ts'
import { readMatcher } from '../chain/matcher.ts'
import { openDispatches } from '../chain/running.ts'
import type { Engine } from '../engine.ts'

/** These have been raised by the time a `session.start` hook runs. */
const LOAD_EVENTS = ['engine.create', 'plugin.register', 'session.start']

function patternFault(pattern: string, isGenerator: boolean): string | undefined {
  const named = pattern.replace(/^!/, '')
  if (!isPattern(pattern)) return 'is no event name or glob'
  // Another noun may be a plugin's, which is known once `$` is built.
  if (!CORE_NOUNS.has(nounOf(named))) return undefined
  if (isEventName(named) && !EVENTS.has(named)) return `is not an event of Claude Code ${MODELLED_VERSION}`
  if (eventRow(pattern).chunkTag) return isGenerator ? undefined : 'streams, so its hook is an async function*'
  return isGenerator ? 'does not stream, so its hook cannot be a generator' : undefined
}

/** Reads the arguments of one `on(...)`, throwing for what Claude Code does not load. */
export function readHook(pattern: unknown, rest: unknown[], earlier: Hook[]): Hook {
  const run = rest.at(-1)
  const matcher = rest.length > 1 ? rest[0] : undefined
  if (typeof pattern !== 'string' || typeof run !== 'function' || (matcher !== undefined && !isFields(matcher))) {
    throw new TypeError('on takes (event, hook) or (event, matcher, hook)')
  }
  const isGenerator = isGeneratorFunction(run) && isAsyncFunction(run)
  const fault = patternFault(pattern, isGenerator)
  if (fault) throw new TypeError(`"${pattern}" ${fault}`)
  if (!matcher && earlier.some(hook => hook.pattern === pattern && !hook.matcher)) {
    throw new Error(`on("${pattern}") is registered twice without a matcher`)
  }
  const read = matcher && (readMatcher(matcher) as Fields)
  return { pattern, matcher: read, run: run as HookFunction, isGenerator, registeredAt: new Error() }
}

/** What `on` returns. */
export function registrationOf(hook: Hook, { realm }: Pick<Plugin, 'realm'>): object {
  const setHandler = (handler: unknown): void => {
    if (typeof handler !== 'function') throw new TypeError('.catch takes a function')
    if (hook.recover) throw new Error(`on("${hook.pattern}") already has a .catch`)
    if (hook.pattern === 'engine.create') throw new Error('an engine.create hook takes no .catch')
    hook.recover = handler as HookFunction
  }
  return Object.freeze({ catch: realm.lend(setHandler) })
}

/** A plugin's `on`. */
export function createRegistrar(engine: Engine, plugin: Plugin): (pattern: unknown, ...rest: unknown[]) => object {
  return plugin.realm.lend((pattern: unknown, ...rest: unknown[]) => {
    const hook = readHook(pattern, rest, plugin.hooks)
    if (!engine.registering.has(plugin)) {
      if (!openDispatches().some(({ event }) => event === 'session.start')) {
        throw new Error(`on("${hook.pattern}") is called in register, or while a session.start hook runs`)
      }
      if (LOAD_EVENTS.some(event => covers(hook.pattern, event))) {
        throw new Error(`on("${hook.pattern}") comes too late in a session.start hook`)
      }
    }
    plugin.hooks.push(hook)
    return registrationOf(hook, plugin)
  })
}
