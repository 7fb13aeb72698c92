import type { AnswerOf } from '../../catalog/answers.ts'
import type { Fields } from '../../protocol/fields.ts'
import type { Engine } from '../engine.ts'
import { Abort } from './abort.ts'
import {
  isManaged,
  TIERS,
  type Dispatch,
  type DispatchOptions,
  type Leg,
  type Tier,
  type TraceEntry,
} from './chain-types.ts'
import { Link } from './link.ts'
import { matches, pluginHears } from './matcher.ts'
import { selects } from '../../catalog/patterns.ts'
import { isRaisedBy, running } from './running.ts'

async function reachBottom(engine: Engine, dispatch: Dispatch, input: Fields, leg: Leg): Promise<unknown> {
  const { event, bottom, origin, place } = dispatch
  const entry: TraceEntry = {
    plugin: 'engine',
    tier: 'core',
    event,
    outcome: 'rejected',
    ms: 0,
    received: input,
  }
  leg.trace = [entry]
  dispatch.reachedFloor = true
  entry.returned = await (bottom ? bottom(input, leg) : engine.answer({ event, input, origin, place, leg }))
  entry.outcome = 'returned'
  return entry.returned
}

/** Runs the first plugin from this one on that hears the input, or else the floor. */
function descend(engine: Engine, dispatch: Dispatch, from: number, input: Fields, leg: Leg): Promise<unknown> {
  const { event, plugins } = dispatch
  for (let index = from; index < plugins.length; index++) {
    const plugin = plugins[index]!
    const hooks = plugin.hooks.filter(hook => selects(hook.pattern, event) && !isRaisedBy(dispatch, hook))
    const first = hooks.find(hook => matches(hook.matcher ?? {}, plugin.name, event, input))
    if (!first) continue
    const onward = (rewritten: Fields, innerLeg: Leg, tier?: string): Promise<unknown> => {
      const least = TIERS.indexOf(tier as Tier)
      const next = plugins.findIndex((one, at) => at > index && TIERS.indexOf(one.tier) >= least)
      const resumeAt = next === -1 ? plugins.length : next
      const result = descend(engine, dispatch, resumeAt, rewritten, innerLeg)
      if (resumeAt === index + 1) return result
      const skipped = {
        event,
        outcome: 'skipped',
        reason: `bypassed by ${plugin.name}`,
        ms: 0,
        received: rewritten,
      } as const
      const bypassed = plugins.slice(index + 1, resumeAt).filter(one => pluginHears(one, event, rewritten))
      return result.finally(() =>
        innerLeg.trace.unshift(...bypassed.map(({ name, tier }) => ({ plugin: name, tier, ...skipped }))),
      )
    }
    return new Link({ engine, dispatch, index, hooks, input, leg, descend: onward }, first).run()
  }
  return reachBottom(engine, dispatch, input, leg)
}

/** Sends plain data through every hook that hears it, and gives the outermost answer. */
export async function dispatchEvent<Name extends string>(
  engine: Engine,
  event: Name,
  input: Fields,
  options: DispatchOptions = {},
): Promise<AnswerOf<Name>> {
  const heard = options.plugins ?? engine.plugins
  const dispatch: Dispatch = {
    ...options,
    event,
    input,
    // A person's own mods do not hear the calls of one that their organization seated.
    plugins: isManaged(options.origin?.tier) ? heard.filter(({ tier }) => tier !== 'user') : heard,
    caller: options.origin && running.getStore(),
    isSettled: false,
    runs: [],
    reachedFloor: false,
  }
  const leg: Leg = { abort: options.abort ?? new Abort(), emit: options.emit, trace: [] }
  engine.options.onRaised?.(event, input)
  try {
    const result = (await descend(engine, dispatch, 0, input, leg)) as AnswerOf<Name>
    if (engine.isTraced) engine.reports.traced(dispatch, input, { result })
    return result
  } catch (error) {
    if (engine.isTraced) engine.reports.traced(dispatch, input, { error })
    throw error
  } finally {
    dispatch.isSettled = true
  }
}
