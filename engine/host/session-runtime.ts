import { eventRow } from '../catalog/events.ts'
import type { LoadedMod } from '../loader/loaded-mod.ts'
import { fieldsOf, type Fields } from '../protocol/fields.ts'
import { Problem } from '../protocol/problem.ts'
import type { WindowState } from '../protocol/step.ts'
import type { Press } from '../protocol/tree.ts'
import { isAnswering } from './answering.ts'
import { Abort } from './chain/abort.ts'
import type { DispatchOptions, Hook, Leg, Plugin } from './chain/chain-types.ts'
import { isInHook, openDispatches, running } from './chain/running.ts'
import { raiseCutShort } from './cut-short.ts'
import { Deadlines } from './deadlines.ts'
import type { ClientInstance } from './drawing/client-instance.ts'
import type { ControlEvent } from './drawing/controls.ts'
import type { Site } from './drawing/site.ts'
import { Engine, type EngineOptions, type Unanswered } from './engine.ts'
import { Holds } from './holds.ts'
import { HooksError, messageOf } from './hooks-error.ts'
import type { ClientAddress, ClientMessage, RenderRequest, SiteAddress, Sleeper, TimerKind } from './host-contract.ts'
import type { CheckInline } from './kit/inline-plugin.ts'
import { setUpFromTest } from './kit/set-up-from-test.ts'
import { LoadError } from './load/load-error.ts'
import { loadPlugins, reloadPlugin } from './load/load-plugins.ts'
import { PinnedWorld } from './pinned-world.ts'
import { packDrawing, type PackedDrawing } from './process/packed-drawing.ts'
import { claimStrays } from './process/strays.ts'
import type { FloorStep, OpenRequest, Raising, RuntimeNotices, RuntimeRequests } from './wire.ts'
import { copyData } from './realm/plain-data.ts'
import { faultOf, placeOfHook } from './reports.ts'
import { Sleepers } from './sleepers.ts'

export type Notify = <Name extends keyof RuntimeNotices>(name: Name, ...args: Parameters<RuntimeNotices[Name]>) => void

/** A Client's timer ticks once a frame at most. */
const FRAME_MS = 16

const loadProblem = (error: unknown, fix = 'Claude Code would not load it either.'): Problem =>
  new Problem(messageOf(error), { place: error instanceof LoadError ? error.place : undefined, fix })

/** Told from the source, since what a hook does with `e` cannot be watched. */
function asksForSurface({ mod }: Plugin, { pattern, matcher = {}, run }: Hook): boolean {
  if (pattern !== 'session.start') return false
  const isInModule = mod?.modules.some(({ code }) => /\bisInteractive\b/.test(code)) ?? false
  return isInModule || 'surface' in matcher || /\bsurfaces?\b/.test(Function.prototype.toString.call(run))
}

/** The child's side of a runtime: an engine whose floor and clock are the parent's. */
export class SessionRuntime implements RuntimeRequests {
  readonly world = new PinnedWorld()
  readonly engine: Engine
  readonly #request: OpenRequest
  readonly #notify: Notify
  readonly #calls = new Map<number, (step: FloorStep) => void>()
  readonly #stopClaiming: () => void
  readonly #checkInline: CheckInline
  readonly #deadlines: Deadlines
  readonly #sleepers: Sleepers
  readonly #holds: Holds
  readonly #openDrawings = new WeakMap<Site, Abort>()
  /** Copies that a reload has replaced, whose hooks have not all answered yet. */
  #replaced: Plugin[] = []
  /** The options that each mod was given, by its name. */
  #options: Map<string, Fields | undefined>
  #endTest: (() => void) | undefined
  #lastCall = 0
  #announcedHooks = -1

  constructor(request: OpenRequest, notify: Notify, checkInline: CheckInline) {
    this.#checkInline = checkInline
    this.#request = request
    this.#notify = notify
    this.#options = new Map(request.mods.slice(0, 1).map(({ name }) => [name, request.options]))
    const listened = new Set(request.listen)
    const options: EngineOptions = {
      mode: 'session',
      cwd: request.cwd ?? request.mods[0]?.root ?? '/',
      pinned: this.world,
      isTraced: request.isTraced,
      floor: call => this.#askFloor(call),
      startTimer: (ms, callback) => this.#startTimer(ms, callback),
      // A test's story keeps the test kit's clock, which has no frames.
      startFrameTimer: (_site, ms, callback) => this.#startTimer(request.test ? ms : Math.max(ms, FRAME_MS), callback),
      onSleep: (...sleep) => this.#sleepers.add(...sleep),
      onLog: entry => notify('log', entry),
      onRaised: (event, input) => listened.has(event) && notify('heard', event, input),
      onStale: ({ request: { surface, component, requestId } }, isClientOnly) =>
        notify('stale', { surface, component, requestId, ...(isClientOnly && { isClientOnly }) }),
    }
    this.engine = new Engine(options)
    this.#deadlines = new Deadlines(this.engine, this.#startTimer)
    this.#sleepers = new Sleepers(this.engine, () => this.world.time, this.#startTimer)
    this.#holds = new Holds(this.engine.budgets, this.#sleepers)
    const ownerOf = (promise?: Promise<unknown>): Plugin | undefined =>
      this.engine.plugins.find(({ realm }) => promise instanceof realm.builtIns.Promise)
    this.#stopClaiming = claimStrays({
      owns: promise => ownerOf(promise) !== undefined,
      take: (error, promise) => this.engine.reports.unhandled(ownerOf(promise)?.name ?? '', error, running.getStore()),
    })
  }

  setTime(now: number): void {
    if (now > this.world.time) this.#holds.pass(now - this.world.time)
    this.world.setTime(now)
  }

  /** The mods can do no more for now. */
  rest(): void {
    if (this.engine.options.mode !== 'session') return
    this.#deadlines.review(this.world.time)
    this.#sleepers.review()
    this.#unloadReplaced()
  }

  #unloadReplaced(): void {
    for (const plugin of this.#replaced) {
      if (![...this.engine.budgets.open.values()].some(hook => hook.plugin === plugin)) plugin.life.abort()
    }
    this.#replaced = this.#replaced.filter(({ life }) => !life.isAborted)
  }

  close(): void {
    this.#stopClaiming()
    this.#endTest?.()
    this.engine.close()
  }

  async start(): Promise<void> {
    const { mods, test } = this.#request
    const sources = mods.map(mod => ({ mod, options: this.#options.get(mod.name) }))
    try {
      if (test) this.#endTest = await setUpFromTest(this.engine, this.#request, this.#checkInline)
      else await loadPlugins(this.engine, sources)
    } catch (error) {
      throw loadProblem(error, test && 'Run `modstage test` to see why.')
    }
    this.#announceHooks()
  }

  async reload(mod: LoadedMod, changedOptions?: Fields): Promise<string[]> {
    const options = new Map(this.#options).set(mod.name, { ...this.#options.get(mod.name), ...changedOptions })
    const replaced = await reloadPlugin(this.engine, mod, options).catch(error => {
      throw loadProblem(error)
    })
    this.#options = options
    for (const plugin of replaced) this.engine.drawings.forget(plugin)
    this.#replaced.push(...replaced)
    this.#announcedHooks = -1
    this.#announceHooks()
    return replaced.map(({ name }) => name)
  }

  emptyState(): void {
    this.engine.emptyState()
  }

  async raise(event: string, data: unknown, raising: Raising): Promise<unknown> {
    const input = fieldsOf(copyData(data))
    if (event === 'session.start' && typeof input.cwd === 'string') this.engine.options.cwd = input.cwd
    const options: DispatchOptions = { emit: async chunk => this.#notify('chunk', raising.id, chunk) }
    if (raising.plugins) options.plugins = this.engine.plugins.filter(({ name }) => raising.plugins?.includes(name))
    if (raising.bottom === 'floor')
      options.bottom = (final, leg) => this.#askFloor({ event, input: final, origin: undefined, leg }, raising.id)
    if (raising.bottom === 'note') options.bottom = final => (this.#notify('reached', raising.id, final), {})
    const answer = eventRow(event).isCutShort
      ? raiseCutShort(this.engine, this.#startTimer, [event, input, options])
      : this.engine.raise(event, input, options)
    return answer.finally(() => this.#announceHooks())
  }

  async render(request: RenderRequest): Promise<PackedDrawing> {
    const { drawings } = this.engine
    const site = drawings.siteFor(request)
    const abort = new Abort()
    this.#openDrawings.get(site)?.abort()
    this.#openDrawings.set(site, abort)
    const drawn = await drawings.draw(site, abort).catch((error: unknown) => {
      if (!abort.isAborted) throw error
      return site.drawn
    })
    if (!abort.isAborted) this.#openDrawings.delete(site)
    const { tree, failures, engineProps } = drawn
    const plugins = [...new Set([...drawn.plugins, ...drawn.rewriters])]
    return packDrawing({ tree, plugins, faults: failures.map(faultOf), engineProps })
  }

  /** A handler that throws is the mod's fault, and the session goes on. */
  async operate(event: ControlEvent, input: Fields, press: Press): Promise<unknown> {
    const work = this.engine.drawings.controls.operate(event, input, press)
    this.engine.reports.guard(press.plugin, event, () => work)
    return work.catch(() => undefined)
  }

  async drawClient(
    address: ClientAddress,
    { columns, rows }: { columns: number; rows: number },
  ): Promise<PackedDrawing> {
    const client = this.#clientAt(address)
    client?.setRegion({ columns, rows })
    await client?.draw()
    const tree = client?.tree ?? { type: 'Box' }
    const faults = client?.fault ? [client.fault] : []
    return packDrawing({ tree, plugins: [address.plugin], faults })
  }

  sendToClient(address: ClientAddress, message: ClientMessage): void {
    const client = this.#clientAt(address)
    if ('key' in message) client?.send('key', message.key)
    else if ('pointer' in message) client?.send('pointer', message.pointer)
    else client?.post(message.post)
  }

  setWindow(state: WindowState): void {
    this.engine.drawings.setWindow(state)
  }

  unmount(name: SiteAddress): void {
    for (const site of this.#sitesNamed(name)) {
      this.#openDrawings.get(site)?.abort()
      this.engine.drawings.unmount(site)
    }
  }

  sleepers(): Sleeper[] {
    return this.#sleepers.list()
  }

  state(): Fields {
    return this.engine.state.values()
  }

  floorStep(call: number, step: FloorStep): void {
    const proceed = this.#calls.get(call)
    if (!('chunk' in step)) this.#calls.delete(call)
    proceed?.(step)
  }

  #sitesNamed({ surface, component, requestId }: SiteAddress): Site[] {
    return this.engine.drawings
      .all()
      .filter(
        ({ request }) =>
          request.surface === surface && request.component === component && request.requestId === requestId,
      )
  }

  #clientAt(address: ClientAddress): ClientInstance | undefined {
    const clients = this.#sitesNamed(address).map(site => site.clients.get(`${address.plugin}/${address.key}`))
    return clients.find(client => client !== undefined)
  }

  /** A `session.start` hook may register more. */
  #announceHooks(): void {
    const hooks = this.engine.plugins.flatMap(plugin => plugin.hooks.map(hook => ({ plugin, hook })))
    if (hooks.length === this.#announcedHooks) return
    this.#announcedHooks = hooks.length
    this.#notify(
      'registered',
      hooks.map(({ plugin, hook }) => ({
        plugin: plugin.name,
        pattern: hook.pattern,
        matcher: hook.matcher,
        place: placeOfHook(hook),
        ...(asksForSurface(plugin, hook) && { asksForSurface: true as const }),
      })),
    )
  }

  #askFloor({ event, input, origin, place, leg }: Unanswered, raising?: number): Promise<unknown> {
    const hook = openDispatches().find(dispatch => dispatch.event !== event)?.event
    const caller = origin && { plugin: origin.name, isAnswering: isAnswering(this.engine, event, origin) }
    const request = { event, input, ...caller, place, hook, isInHook: isInHook(), raising }
    // The commonest call of all has nothing to wait for, so no answer crosses back.
    if (event === 'ui.invalidate') return (this.#notify('floor', 0, request), Promise.resolve({ value: undefined }))
    const stopListening = origin?.life.onAbort(() => leg.abort.abort())
    return new Promise((resolve, reject) => {
      const call = this.#follow(leg, resolve, reject)
      this.#notify('floor', call, request)
      leg.abort.onAbort(() => {
        if (this.#calls.delete(call)) this.#notify('abort', call)
        reject(new HooksError(`${event} was aborted`))
      })
    }).finally(stopListening)
  }

  /** The floor does not wait for a reader, so its chunks queue here, ahead of its result. */
  #follow({ emit }: Leg, resolve: (result: unknown) => void, reject: (error: unknown) => void): number {
    let read: Promise<unknown> = Promise.resolve()
    this.#calls.set(++this.#lastCall, step => {
      read = read.then(() => {
        if ('chunk' in step) return emit?.(step.chunk)
        return 'error' in step ? reject(new HooksError(step.error)) : resolve(step.result)
      })
    })
    return this.#lastCall
  }

  readonly #startTimer = (ms: number, callback: () => void, kind?: TimerKind): (() => void) => {
    const call = ++this.#lastCall
    this.#calls.set(call, step => 'result' in step && callback())
    this.#notify('sleep', call, ms, kind)
    return () => this.#calls.delete(call) && this.#notify('abort', call)
  }
}
