import { setImmediate as nextTurn } from 'node:timers/promises'
import type { AnswerOf } from '../catalog/answers.ts'
import type { LoadedMod } from '../loader/loaded-mod.ts'
import type { Fields } from '../protocol/fields.ts'
import { Problem } from '../protocol/problem.ts'
import type { WindowState } from '../protocol/step.ts'
import type { Press } from '../protocol/tree.ts'
import { selects } from '../catalog/patterns.ts'
import type { ControlEvent } from './drawing/controls.ts'
import { messageOf } from './hooks-error.ts'
import type {
  ClientAddress,
  Drawing,
  RaiseOptions,
  Registration,
  RenderRequest,
  Runtime,
  RuntimeOptions,
  SiteAddress,
  Sleeper,
} from './host-contract.ts'
import { BUDGET, LIMITS } from './limits.ts'
import type { Channel } from './process/channel.ts'
import { unpackDrawing } from './process/packed-drawing.ts'
import { Stopped } from './process/stopped.ts'
import type { ChildMethods, FloorStep, ParentMethods, RuntimeNotices, RuntimeRequests } from './wire.ts'

type Result<Name extends keyof RuntimeRequests> = Promise<Awaited<ReturnType<RuntimeRequests[Name]>>>

/** The parent's side of a runtime: it forwards requests, and answers the child's calls from the floor and the clock. */
export class RemoteRuntime implements Runtime {
  registrations: Registration[] = []
  readonly #id: number
  readonly #channel: Channel<ChildMethods, ParentMethods>
  readonly #options: RuntimeOptions
  readonly #onClose: () => void
  readonly #calls = new Map<number, AbortController>()
  readonly #raisings = new Map<number, RaiseOptions>()
  readonly #waiting = new Set<(error: unknown) => void>()
  /** How many of the calls are the mods' own timers. */
  #sleeps = 0
  #lastRaising = 0
  /** The channel's number for the last message that may have given the mods more to do. */
  #lastSent = 0
  #callsSinceRequest = 0
  #isClosed = false
  #failure: Stopped | undefined

  constructor(id: number, channel: Channel<ChildMethods, ParentMethods>, options: RuntimeOptions, onClose: () => void) {
    this.#id = id
    this.#channel = channel
    this.#options = options
    this.#onClose = onClose
  }

  async start(): Promise<void> {
    const { mods, options, cwd, test, isTraced, listen } = this.#options
    this.#channel.tell('open', this.#id, { mods, options, cwd, test, isTraced, listen: listen?.events ?? [] })
    const started = this.#request('start')
    // A test's set-up runs in real time, under a limit of its own.
    await (test ? started : this.#load(started)).catch(error => {
      this.close()
      throw error
    })
  }

  /** Moves the clock for a module that waits as it loads, and gives up on one that nothing can wake. */
  async #load<Loaded>(loading: Promise<Loaded>): Promise<Loaded> {
    const { clock, mods } = this.#options
    const limit = clock.now() + BUDGET.hookMs
    let hasEnded = false
    const ended = Promise.allSettled([loading]).then(() => (hasEnded = true))
    for (;;) {
      await Promise.race([ended, this.idle().then(() => nextTurn())])
      if (hasEnded) return loading
      if (!this.isIdle || clock.fireNext?.(limit)) await nextTurn()
      else if (this.#calls.size > this.#sleeps) await Promise.race([ended, this.#channel.nextReceipt()])
      else {
        throw new Problem(`${mods.map(({ name }) => name).join(' or ')} never finished loading.`, {
          fix: 'Look for a promise that register or the module awaits, and that nothing settles.',
        })
      }
    }
  }

  hears(event: string): boolean {
    return this.registrations.some(({ pattern }) => selects(pattern, event))
  }

  async raise<Name extends string>(event: Name, input: unknown, options: RaiseOptions = {}): Promise<AnswerOf<Name>> {
    const id = ++this.#lastRaising
    this.#raisings.set(id, options)
    try {
      const bottom = options.floor ? 'floor' : options.onReached && 'note'
      return (await this.#request('raise', event, input, { id, bottom, plugins: options.plugins })) as AnswerOf<Name>
    } finally {
      this.#raisings.delete(id)
    }
  }

  reload(mod: LoadedMod, changedOptions?: Fields): Promise<string[]> {
    return this.#load(this.#request('reload', mod, changedOptions))
  }

  emptyState(): void {
    this.#tell('emptyState')
  }

  render(request: RenderRequest): Promise<Drawing> {
    return this.#request('render', request).then(unpackDrawing)
  }

  operate(event: ControlEvent, input: Record<string, unknown>, press: Press): Promise<unknown> {
    return this.#request('operate', event, input, press)
  }

  drawClient(client: ClientAddress, size: { columns: number; rows: number }): Promise<Drawing> {
    return this.#request('drawClient', client, size).then(unpackDrawing)
  }

  sendToClient(...args: Parameters<Runtime['sendToClient']>): Promise<void> {
    return this.#request('sendToClient', ...args)
  }

  setWindow(state: WindowState): Promise<void> {
    return this.#request('setWindow', state)
  }

  unmount(site: SiteAddress): void {
    this.#tell('unmount', site)
  }

  state(): Promise<Record<string, unknown>> {
    return this.#request('state')
  }

  sleepers(): Promise<Sleeper[]> {
    return this.#request('sleepers')
  }

  get isIdle(): boolean {
    return this.#isClosed || this.#channel.hasHandled(this.#lastSent)
  }

  async idle(): Promise<void> {
    this.#callsSinceRequest = 0
    while (!this.isIdle) await this.#unlessStopped(this.#channel.nextReceipt())
    if (this.#failure) throw this.#failure
  }

  close(): void {
    if (this.#isClosed) return
    this.#isClosed = true
    this.#channel.tell('close', this.#id)
    for (const call of this.#calls.values()) call.abort()
    this.#onClose()
  }

  /** Ends a runtime whose mod ran past a limit, or whose process did. */
  stop(reason: Stopped): void {
    this.#failure = reason
    this.close()
    this.#options.onLog({ type: 'debug', category: 'hooks', level: 'error', text: reason.message })
    this.#options.onLog({ type: 'fault', fault: reason.fault })
    for (const reject of this.#waiting) reject(reason)
  }

  hear(name: keyof RuntimeNotices, args: unknown[]): void {
    Reflect.apply(this.#notices[name], undefined, args)
  }

  readonly #notices: RuntimeNotices = {
    floor: (call, { raising = 0, ...request }) => {
      const floor = this.#raisings.get(raising)?.floor ?? this.#options.floor
      const emit = (chunk: unknown): void => this.#step(call, { chunk })
      void this.#serve(call, request, signal => floor({ ...request, signal, emit }))
    },
    sleep: (call, ms, kind) => {
      this.#sleeps++
      const sleep = (signal: AbortSignal): Promise<void> => this.#options.clock.sleep(ms, signal, kind)
      void this.#serve(call, { event: 'setTimeout' }, sleep).finally(() => this.#sleeps--)
    },
    abort: call => this.#calls.get(call)?.abort(),
    reached: (raising, input) => this.#raisings.get(raising)?.onReached?.(input),
    chunk: (raising, chunk) => this.#raisings.get(raising)?.onChunk?.(chunk),
    log: entry => this.#options.onLog(entry),
    heard: (event, input) => this.#options.listen?.onHeard(event, input),
    stale: site => this.#options.onStale(site),
    registered: registrations => void (this.registrations = registrations),
  }

  async #serve(
    call: number,
    source: { event: string; plugin?: string; hook?: string },
    work: (signal: AbortSignal) => unknown,
  ) {
    if (++this.#callsSinceRequest > LIMITS.callsPerRequest) {
      const { event, hook, plugin = this.#options.mods[0]?.name ?? '' } = source
      const reason = `${hook ? `its ${hook} hook` : 'it'} made over ${LIMITS.callsPerRequest} calls in a row, the last to ${event}, and was stopped`
      return this.stop(new Stopped({ plugin, event, reason, fix: 'Look for a loop around that call.' }))
    }
    const controller = new AbortController()
    this.#calls.set(call, controller)
    try {
      this.#step(call, { result: await work(controller.signal) })
    } catch (error) {
      this.#step(call, { error: messageOf(error) })
    } finally {
      this.#calls.delete(call)
    }
  }

  #step(call: number, step: FloorStep): void {
    if (call > 0) this.#tell('floorStep', call, step)
  }

  #tell<Name extends keyof RuntimeRequests>(name: Name, ...args: Parameters<RuntimeRequests[Name]>): void {
    if (this.#isClosed) return
    this.#channel.tell('request', this.#id, this.#options.clock.now(), name, args)
    this.#lastSent = this.#channel.sent
  }

  #request<Name extends keyof RuntimeRequests>(name: Name, ...args: Parameters<RuntimeRequests[Name]>): Result<Name> {
    if (this.#failure) return Promise.reject(this.#failure)
    this.#callsSinceRequest = 0
    const reply = this.#channel.ask('request', this.#id, this.#options.clock.now(), name, args)
    this.#lastSent = this.#channel.sent
    return this.#unlessStopped(reply) as Result<Name>
  }

  #unlessStopped(work: Promise<unknown>): Promise<unknown> {
    return new Promise((resolve, reject) => {
      this.#waiting.add(reject)
      void work.then(resolve, reject).finally(() => this.#waiting.delete(reject))
    })
  }
}
