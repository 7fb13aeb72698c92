import type { Fields } from '../protocol/fields.ts'
import { abridge } from '../protocol/abridge.ts'
import type { Component } from '../protocol/component.ts'
import type { Fault } from '../protocol/fault.ts'
import type { DebugLine, HookRun } from '../protocol/log.ts'
import type { SourcePlace } from '../protocol/problem.ts'
import type { Dispatch, Failure, Hook, Plugin, Running } from './chain/chain-types.ts'
import { TreeRefusal } from './drawing/tree-refusal.ts'
import type { EngineOptions } from './engine.ts'
import { messageOf, readThrown, Overdue } from './hooks-error.ts'
import { noteActivity } from './activity.ts'
import { placesIn } from './realm/scripts.ts'

const places = new WeakMap<Hook, SourcePlace | undefined>()

/** Where the hook was registered. */
export function placeOfHook(hook: Hook): SourcePlace | undefined {
  if (!places.has(hook)) places.set(hook, placesIn(hook.registeredAt.stack ?? '')[0])
  return places.get(hook)
}

/** What is left on screen when a site's hook draws nothing and the engine has no drawing of its own. */
const EMPTY_OUTCOMES: Partial<Record<Component, string>> = {
  Pane: 'nothing was drawn, and the pane stays open (on Claude Code 2.1.291 the pane was closed)',
  AbovePrompt: 'nothing was drawn',
  BesidePrompt: 'nothing was drawn',
  Underlay: 'nothing was drawn',
  Backdrop: 'nothing was drawn',
  Placed: 'nothing was drawn',
}

export function faultOf({ plugin: { name: plugin }, hook, event, input, kind, error }: Failure): Fault {
  const component = event === 'ui.render' ? (input.component as Component) : undefined
  const site = { plugin, event, ...(component && { component }) }
  if (error instanceof TreeRefusal) {
    const { reason, place = placeOfHook(hook) } = error.refusal
    const message = `${plugin}: ui.render (${component}) refused: ${reason}; the engine drew its own`
    return { kind: 'refused', ...site, ...error.refusal, message, place }
  }
  const { name, message, stack } = readThrown(error)
  const reason = kind === 'throw' ? `threw ${name}: ${message}` : message
  const place = (kind === 'throw' && placesIn(stack)[0]) || placeOfHook(hook)
  const fix = error instanceof Overdue && { fix: error.fix }
  return { kind: 'hook-failed', ...site, reason, message: `${plugin}: ${event} hook skipped: ${reason}`, place, ...fix }
}

/** The debug log, faults and traces of one engine. The log's lines are those that people search Claude Code's for. */
export class Reports {
  readonly #options: EngineOptions

  constructor(options: EngineOptions) {
    this.#options = options
  }

  debug(category: string, text: string, level: DebugLine['level'] = 'debug'): void {
    this.#options.onLog?.({ type: 'debug', category, level, text })
  }

  fault(fault: Fault): void {
    this.debug('hooks', fault.message, 'error')
    this.#options.onLog?.({ type: 'fault', fault })
  }

  loaded({ id, tier, hooks }: Plugin): void {
    const events = [...new Set(hooks.map(({ pattern }) => pattern))].join(',')
    this.debug('hooks', `hooks module ${id} loaded (tier ${tier}); events: ${events}`)
  }

  answeredAlone({ name, tier }: Plugin, event: string, ms: number): void {
    if (!this.#options.onLog) return
    const what = `${name} (${tier}) answered ${event} without next() in ${ms.toFixed(1)}ms`
    this.debug('hooks', `${what}; nothing beneath it ran for this dispatch`)
  }

  hookFailed(failure: Failure, dispatch: Dispatch): void {
    dispatch.onFailure?.(failure)
    this.#options.onFailure?.(failure)
    if (!this.#options.onLog) return
    const fault = faultOf(failure)
    const { name, message } = readThrown(failure.error)
    const outcome = failure.isAfterNext ? 'its last next() stands' : 'skipped; what is below it ran in its place'
    const line =
      fault.kind === 'refused'
        ? `ui.render (${fault.component}): a hook returned a tree that does not validate (${fault.reason})`
        : `hook failed: ${fault.plugin}: errorKind=${name} errorChars=${message.length} (${fault.event}; ${outcome})`
    this.debug('hooks', line, 'error')
    // A test may make its own stub throw, to see how the mod copes.
    if (failure.plugin.mod) this.fault(fault)
  }

  /** Runs a mod's callback, whose failure stops nothing else. */
  guard(plugin: string, event: string, callback: () => unknown): void {
    const report = (error: unknown): void => {
      const { name, message, stack } = readThrown(error)
      const reason = `threw ${name}: ${message}`
      const line = `${plugin}: a ${event} callback ${reason}`
      this.fault({ kind: 'hook-failed', plugin, event, reason, message: line, place: placesIn(stack)[0] })
    }
    noteActivity(plugin, event, 'callback')
    try {
      Promise.resolve(callback()).catch(report)
    } catch (error) {
      report(error)
    }
  }

  /** `started` is the hook whose work it was, when it was any's. */
  unhandled(plugin: string, error: unknown, started: Running | undefined): void {
    const { name, message, stack } = readThrown(error)
    const event = started?.dispatch.event ?? ''
    const reason = `${name}: ${message}`
    this.fault({
      kind: 'unhandled',
      plugin,
      event,
      reason,
      message: `${plugin}: nothing handled a rejection${event && ` in work that its ${event} hook started`}: ${reason}`,
      place: placesIn(stack)[0] ?? (started && placeOfHook(started.hook)),
      fix: 'Await that promise, or give it a .catch.',
    })
  }

  /** Says what a site shows now that its hooks failed. */
  leftEmpty({ plugin, reason, component }: Fault): void {
    const outcome = component && EMPTY_OUTCOMES[component]
    if (outcome) this.debug('ui', `${plugin}: ui.render (${component}): ${reason}; ${outcome}`, 'warn')
  }

  startRun(dispatch: Dispatch, plugin: Plugin, hook: Hook): HookRun {
    const run = { plugin: plugin.name, ms: 0, calledNext: false, failed: false, place: placeOfHook(hook) }
    dispatch.runs.push(run)
    return run
  }

  traced(dispatch: Dispatch, input: Fields, end: { result: Fields } | { error: unknown }): void {
    const { event, origin, runs: hooks, reachedFloor } = dispatch
    // These two pass functions up the chain, and happen before anything that a story shows.
    if (event === 'engine.create' || event === 'ui.resolve') return
    const outcome =
      'error' in end
        ? { error: messageOf(end.error) }
        : event === 'ui.render'
          ? { result: abridge(end.result) as Fields }
          : end
    this.#options.onLog?.({ type: 'event', event, input, ...outcome, origin: origin?.name, hooks, reachedFloor })
  }
}
