import { HooksError } from '../hooks-error.ts'
import type { Abort } from './abort.ts'
import { TIERS, type Dispatch, type Emit, type Running, type Tier, type TraceEntry } from './chain-types.ts'
import { pluginHears } from './matcher.ts'
import { covers } from '../../catalog/patterns.ts'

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

type Readers = Record<'signal' | 'origin' | 'trace' | 'budget', () => unknown>

const READERS = Symbol('readers')

const getterOf = (name: keyof Readers): PropertyDescriptor => ({
  enumerable: true,
  get(this: { [READERS]: Readers }) {
    return this[READERS][name]()
  },
})

/** Shared by every `next`. V8 keeps a getter in its old generation, and with it all that it closes over: whole trees. */
const GETTERS = {
  signal: getterOf('signal'),
  origin: getterOf('origin'),
  trace: getterOf('trace'),
  budget: getterOf('budget'),
}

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
  const readers: Readers = {
    signal: () => abort.signal,
    origin: () => realm.adopt(originOf(dispatch), true),
    trace() {
      const links = dispatch.plugins
        .filter(one => pluginHears(one, dispatch.event, dispatch.input))
        .map(one => one.name)
      const indexOf = (link: string): number => (links.includes(link) ? links.indexOf(link) : links.length)
      return realm.adopt(
        trace().map(entry => ({ index: indexOf(entry.plugin), ...entry })),
        true,
      )
    },
    budget: () =>
      realm.adopt(
        { ms: budget.ms, remainingMs: Math.max(0, Math.floor(budget.ms - budget.spentMs - budget.chargedMs)) },
        true,
      ),
  }
  const to = (input: unknown, target: string): unknown =>
    REACH[tier]?.includes(target) ? proceed(input, target) : refuse(`next.to cannot reach ${target} from ${tier}`)
  const is = (pattern: string): boolean => covers(pattern, dispatch.event)
  return Object.freeze(
    Object.defineProperties(next, {
      [READERS]: { value: readers },
      to: { value: to, enumerable: true },
      signal: GETTERS.signal,
      is: { value: is, enumerable: true },
      event: { value: dispatch.event, enumerable: true },
      origin: GETTERS.origin,
      trace: GETTERS.trace,
      budget: GETTERS.budget,
      ...Object.getOwnPropertyDescriptors(caught ?? {}),
    }),
  )
}
