import { HooksError } from '../hooks-error.ts'
import type { Abort } from './abort.ts'
import { TIERS, type Dispatch, type Emit, type Running, type Tier, type TraceEntry } from './chain-types.ts'
import { pluginHears } from './matcher.ts'
import { covers } from './patterns.ts'

/** The rest of the chain, as one hook continues it. */
export type Onward = (input: unknown, emit: Emit | undefined, tier?: string) => Promise<unknown>

type NextParts = {
  proceed(input: unknown, tier?: string): unknown
  abort: Abort
  trace(): TraceEntry[]
  /** `error` and `called`, in a `.catch`. */
  caught?: object
}

/** Where a managed plugin's `next.to` may go. */
const REACH: Partial<Record<Tier, readonly string[]>> = { prepend: TIERS.slice(1), append: ['builtin', 'core'] }

function originOf({ origin, originName }: Dispatch): object {
  if (!origin) return { plugin: 'engine', tier: 'core' }
  if (originName) return { plugin: originName, tier: origin.tier }
  return { plugin: origin.name, tier: origin.tier, pluginId: origin.id }
}

/** The `next` that one hook is handed. */
export function createNext(
  { plugin, dispatch, budget }: Running,
  { proceed, abort, trace, caught }: NextParts,
): object {
  const { realm, name, tier } = plugin
  const refuse = (reason: string): unknown => realm.adoptPromise(Promise.reject(new HooksError(`${name}: ${reason}`)))
  const next = (input: unknown): unknown =>
    input === undefined ? refuse(`next() in a ${dispatch.event} hook takes the event: next(e)`) : proceed(input)
  const members = {
    to: (input: unknown, target: string): unknown =>
      REACH[tier]?.includes(target) ? proceed(input, target) : refuse(`next.to cannot reach ${target} from ${tier}`),
    get signal() {
      return abort.signal
    },
    is: (pattern: string) => covers(pattern, dispatch.event),
    event: dispatch.event,
    get origin() {
      return realm.adopt(originOf(dispatch), true)
    },
    get trace() {
      const links = dispatch.plugins
        .filter(one => pluginHears(one, dispatch.event, dispatch.input))
        .map(one => one.name)
      const indexOf = (link: string): number => (links.includes(link) ? links.indexOf(link) : links.length)
      return realm.adopt(
        trace().map(entry => ({ index: indexOf(entry.plugin), ...entry })),
        true,
      )
    },
    get budget() {
      return realm.adopt({ ms: budget.ms, remainingMs: Math.max(0, Math.floor(budget.ms - budget.spentMs)) }, true)
    },
    ...caught,
  }
  return Object.freeze(Object.defineProperties(next, Object.getOwnPropertyDescriptors(members)))
}
