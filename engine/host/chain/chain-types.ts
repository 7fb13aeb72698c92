import type { LoadedMod } from '../../loader/loaded-mod.ts'
import type { Fields } from '../../protocol/fields.ts'
import type { HookRun } from '../../protocol/log.ts'
import type { Realm } from '../realm/realm.ts'
import type { SourcePlace } from '../../protocol/problem.ts'
import type { Abort } from './abort.ts'
import type { Budget } from './budget.ts'

export const TIERS = ['prepend', 'user', 'append', 'builtin', 'core'] as const
export type Tier = (typeof TIERS)[number]

/** The tiers that an organization seats plugins in. */
export const isManaged = (tier: Tier | undefined): boolean => tier === 'prepend' || tier === 'append'

export type HookFunction = (dollar: object, input: unknown, next: object) => unknown

/** One `on(...)`. */
export type Hook = {
  pattern: string
  matcher?: Fields
  run: HookFunction
  isGenerator: boolean
  recover?: HookFunction
  /** Its stack says where `on` was called. */
  registeredAt: Error
}

/** A loaded mod, an inline plugin, or a test's own hooks. Each is one link of the chain. */
export type Plugin = {
  name: string
  root: string
  tier: Tier
  /** Such as `name@inline`. */
  id: string
  /** Absent for a test's hooks. */
  mod?: LoadedMod
  realm: Realm
  hooks: Hook[]
  dollar: object
  /** Aborts once a reload has replaced this copy and its last hook has answered. */
  life: Abort
}

export type Emit = (chunk: unknown) => Promise<void>

export type TraceEntry = {
  plugin: string
  tier: Tier
  event: string
  outcome: 'caught' | 'expired' | 'kept' | 'rejected' | 'returned' | 'skipped'
  reason?: string
  ms: number
  received: unknown
  returned?: unknown
}

/** One trip down the chain: a dispatch, or one `next` call. */
export type Leg = { abort: Abort; emit?: Emit; trace: TraceEntry[] }

export type Bottom = (input: Fields, leg: Leg) => unknown

/** A hook that was skipped, or whose last `next` stood in for it. */
export type Failure = {
  plugin: Plugin
  hook: Hook
  event: string
  input: Fields
  /** `answer`: it returned, but with something that the event does not take. */
  kind: 'throw' | 'timeout' | 'answer'
  error: unknown
  isAfterNext: boolean
}

export type DispatchOptions = {
  /** The plugin whose `$` call this is. */
  origin?: Plugin
  /** Where that call is in its source, when traced. */
  place?: SourcePlace
  /** Stands in for the origin that hooks are told. */
  originName?: string
  /** Who may hear it; by default, every plugin. */
  plugins?: Plugin[]
  /** Answers in place of the floor. */
  bottom?: Bottom
  abort?: Abort
  emit?: Emit
  /** Checks a plugin's answer in place of the event's rule, and gives what goes up. Throws to fail the hook. */
  release?(answer: unknown, plugin: Plugin): unknown
  /** Gives a plugin what its `next` resolves, in place of a copy. */
  receive?(result: unknown, plugin: Plugin): unknown
  /** A hook has made a call that takes the person's key. */
  onKeyTaken?(): void
  onFailure?(failure: Failure): void
  /** A plugin called `next` with an input that the event allows. */
  onNext?(plugin: Plugin, passed: Fields, received: Fields): void
  /** A plugin answered, innermost first. */
  onAnswer?(plugin: Plugin, answer: unknown): void
  /** Collects the state that the hooks read, while a site is being drawn. */
  drawing?: OpenDrawing
}

export type OpenDrawing = {
  reads: Set<string>
  /** A value that it read has been written since. */
  isOutdated: boolean
  /** Draws a plugin's own component inside this drawing. */
  drawPart(site: Fields, origin: Plugin): Promise<unknown>
}

export type Dispatch = DispatchOptions & {
  event: string
  /** As it was raised. */
  input: Fields
  plugins: Plugin[]
  /** The hook that was running when this was raised. */
  caller: Running | undefined
  isSettled: boolean
  runs: HookRun[]
  reachedFloor: boolean
  /** Every `$.state.get` of one dispatch reads one moment. */
  moment?: number
}

/** A hook at work. Timers and promises that it starts stay its own. */
export type Running = {
  plugin: Plugin
  hook: Hook
  dispatch: Dispatch
  budget: Budget
  /** Aborts when it is given up on before it has answered. */
  abandoned: Abort
}
