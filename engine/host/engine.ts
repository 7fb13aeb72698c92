import type { AnswerOf } from '../catalog/answers.ts'
import { refusalAtFloor } from '../catalog/calls.ts'
import type { Fields } from '../protocol/fields.ts'
import type { LogEntry } from '../protocol/log.ts'
import type { SourcePlace } from '../protocol/problem.ts'
import { Abort } from './chain/abort.ts'
import { type Budget, Budgets } from './chain/budget.ts'
import type { DispatchOptions, Failure, Leg, Plugin } from './chain/chain-types.ts'
import { dispatchEvent } from './chain/dispatch.ts'
import { running } from './chain/running.ts'
import { selects } from '../catalog/patterns.ts'
import { Drawings } from './drawing/drawings.ts'
import type { Site } from './drawing/site.ts'
import { HooksError } from './hooks-error.ts'
import type { Realm, RealmOptions } from './realm/realm.ts'
import { openRealm } from './realm/spare-realms.ts'
import { Reports } from './reports.ts'
import { stateKey, StateStore } from './state-store.ts'

/** An event that every hook passed on. */
export type Unanswered = { event: string; input: Fields; origin: Plugin | undefined; place?: SourcePlace; leg: Leg }

export type EngineOptions = Pick<RealmOptions, 'startTimer' | 'pinned'> & {
  /** Under the test kit a few calls take another shape than in a session, as they do in Claude Code. */
  mode: 'test' | 'session'
  /** What relative paths start from. */
  cwd: string
  floor(call: Unanswered): unknown
  /** Takes an event through the chain, for a driver that has stages of its own between the plugins. */
  route?(event: string, input: Fields, options: DispatchOptions): Promise<unknown> | undefined
  /** Holds a `$` call's outcome back for the time that crossing to the engine would take. */
  crossing?(): Promise<void>
  /** Waits for a timer's period, and then until its callback may run. */
  paceTimer?(event: string, wait: Promise<unknown>): Promise<void>
  /** A hook, or work that it started, has begun a `$.clock.sleep`. */
  onSleep?(budget: Budget, ms: number, ended: Promise<unknown>): void
  /** The frame clock of a site's Clients. */
  startFrameTimer(site: Site, ms: number, callback: () => void): () => void
  onStale(site: Site, isClientOnly: boolean): void
  onRaised?(event: string, input: unknown): void
  onFailure?(failure: Failure): void
  /** Absent when nobody reads the log, so that its lines are not built. */
  onLog?(entry: LogEntry): void
  isTraced?: boolean
}

/** Some plugins in their contexts, with the state and the drawings that they share. */
export class Engine {
  readonly options: EngineOptions
  readonly isTraced: boolean
  readonly reports: Reports
  /** In chain order. */
  plugins: Plugin[] = []
  readonly budgets = new Budgets(() => this.options.mode === 'test')
  readonly state = new StateStore()
  readonly drawings = new Drawings(this)
  /** The plugins that may call `on` now. */
  readonly registering = new Set<Plugin>()
  isClosed = false
  readonly closing = new Abort()
  readonly #timers = new Set<() => void>()
  #lastId = 0

  constructor(options: EngineOptions) {
    this.options = options
    this.isTraced = options.isTraced ?? false
    this.reports = new Reports(options)
  }

  /** Unique in this engine, and the same on every run. */
  mintId(): string {
    return String(++this.#lastId).padStart(12, '0')
  }

  createRealm({ name: plugin, life }: Pick<Plugin, 'name' | 'life'>, keepsWasm = false): Realm {
    return openRealm({
      keepsWasm,
      pinned: this.options.pinned,
      print: text => this.reports.debug('console', `${plugin}: ${text}`),
      startTimer: (ms, callback) => {
        if (this.isClosed || life.isAborted) return () => {}
        const hook = running.getStore()
        const forget = (): void => {
          this.#timers.delete(cancel)
          stopListening()
        }
        const cancel = (): void => {
          forget()
          stop()
        }
        const stopListening = life.onAbort(cancel)
        const stop = this.options.startTimer(ms, () => {
          forget()
          running.run(hook, () => this.reports.guard(plugin, 'setTimeout', callback))
        })
        this.#timers.add(cancel)
        return cancel
      },
    })
  }

  hears(event: string): boolean {
    return this.plugins.some(({ hooks }) => hooks.some(({ pattern }) => selects(pattern, event)))
  }

  raise<Name extends string>(event: Name, input: Fields, options: DispatchOptions = {}): Promise<AnswerOf<Name>> {
    const answer = this.options.route?.(event, input, options) ?? dispatchEvent(this, event, input, options)
    return answer as Promise<AnswerOf<Name>>
  }

  /** Comes between a call's outcome and the mod. One that has been unloaded is left waiting here, so that it stops. */
  async cross({ life }: Plugin): Promise<void> {
    await this.options.crossing?.()
    if (this.isClosed || life.isAborted) await new Promise(() => {})
  }

  /** Beneath every hook. */
  answer(call: Unanswered): unknown {
    const { event, input } = call
    const wrong = call.origin && this.options.mode === 'session' && refusalAtFloor(event, input)
    if (wrong) throw new HooksError(`${call.origin?.name}: $.${event}: ${wrong}`)
    if (event === 'wasm.compile') return { value: { base64: input.base64 } }
    if (event !== 'state.set') return this.options.floor(call)
    const outcome = this.state.write(input)
    if (outcome.isSet) this.drawings.stateChanged(stateKey(input))
    return { value: outcome }
  }

  /** As `/clear` does. */
  emptyState(): void {
    for (const key of this.state.empty()) this.drawings.stateChanged(key)
  }

  close(): void {
    this.isClosed = true
    this.closing.abort()
    for (const cancel of this.#timers) cancel()
    this.budgets.close()
    this.drawings.close()
  }
}
