import { CALLS } from '../../catalog/calls.ts'
import { MODELLED_VERSION } from '../../protocol/surface.ts'
import type { Plugin } from '../chain/chain-types.ts'
import { running } from '../chain/running.ts'
import type { Engine } from '../engine.ts'
import { noteActivity } from '../activity.ts'
import { Unloaded } from '../hooks-error.ts'
import type { Realm } from '../realm/realm.ts'
import { callByRow } from './call-by-row.ts'
import { Lent, type Call, type Caller } from './caller.ts'

const CALLS_BY_NOUN = new Map<string, [verb: string, call: Call][]>()
for (const [name, row] of CALLS) {
  const [noun = '', verb = ''] = name.split('.')
  CALLS_BY_NOUN.set(noun, [...(CALLS_BY_NOUN.get(noun) ?? []), [verb, callByRow(name, row)]])
}

/** A call as the mod makes it. */
export function bindCall(caller: Caller, call: Call): (...args: unknown[]) => unknown {
  const { engine, plugin } = caller
  const { realm } = plugin
  return realm.lend((...args: unknown[]) => {
    const result = call(caller, ...args)
    if (!(result instanceof Promise)) return result
    const self = running.getStore()
    self?.budget.pauseFor(result)
    let isUnloaded = false
    result.catch(error => (isUnloaded = error instanceof Unloaded))
    const crossed = result.finally(async () => {
      if (isUnloaded) return
      await engine.cross(plugin)
      if (self) noteActivity(plugin.name, self.dispatch.event)
    })
    return realm.adoptPromise(crossed, value => (value instanceof Lent ? value.value : realm.adopt(value)))
  })
}

/** What an object's missing members read as, so that a call newer than we know fails by its name. */
function unknownMembers(realm: Realm, member: (name: string) => unknown): object {
  const isOrdinary = (name: string | symbol): boolean =>
    typeof name === 'symbol' || name === 'then' || name === 'toJSON'
  return new Proxy(realm.builtIns.Object.prototype, {
    get: (target, name) => (isOrdinary(name) || name in target ? Reflect.get(target, name) : member(name as string)),
  })
}

const unknownCalls = (realm: Realm, noun: string): object =>
  unknownMembers(realm, verb =>
    realm.lend(() => {
      const why = `Claude Code ${MODELLED_VERSION}, which modstage models, has no such call, and no loaded plugin adds it`
      const verbs = [...CALLS.keys()].flatMap(name => (name.startsWith(`${noun}.`) ? name.slice(noun.length + 1) : []))
      const known = verbs.length > 0 ? `. $.${noun} has ${verbs.join(', ')}` : ''
      throw new TypeError(`$.${noun}.${verb} is not a function: ${why}${known}`)
    }),
  )

/** A plugin's `$`. Each noun is built when it is first used. */
export function createDollar(engine: Engine, plugin: Plugin, restrict = (_name: string, call: Call) => call): object {
  const { realm, name, root } = plugin
  const dollar = Object.create(unknownMembers(realm, noun => unknownCalls(realm, noun))) as object
  Object.defineProperty(dollar, 'plugin', { value: realm.adopt({ name, root }, true), enumerable: true })
  for (const [noun, calls] of CALLS_BY_NOUN) {
    let built: object | undefined
    const build = (): object => {
      const bound = calls.map(([verb, call]) => [verb, bindCall({ engine, plugin }, restrict(`${noun}.${verb}`, call))])
      return Object.freeze(Object.setPrototypeOf(Object.fromEntries(bound), unknownCalls(realm, noun)))
    }
    Object.defineProperty(dollar, noun, { enumerable: true, configurable: true, get: () => (built ??= build()) })
  }
  return dollar
}
