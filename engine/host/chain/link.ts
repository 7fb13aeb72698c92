import { eventRow } from '../../catalog/events.ts'
import { NEVER_ANSWERED } from '../../protocol/fault.ts'
import type { Fields } from '../../protocol/fields.ts'
import type { Engine } from '../engine.ts'
import { checkAnswer, checkChunk } from './check-answer.ts'
import { checkRewrite } from './check-rewrite.ts'
import { HooksError, messageOf, Overdue } from '../hooks-error.ts'
import { BUDGET } from '../limits.ts'
import { noteActivity } from '../activity.ts'
import { copyData } from '../realm/plain-data.ts'
import { Abort } from './abort.ts'
import type { Budget } from './budget.ts'
import type { Dispatch, Emit, Failure, Hook, HookFunction, Leg, Plugin, Running, TraceEntry } from './chain-types.ts'
import { matches } from './matcher.ts'
import { createNext, type Onward } from './next.ts'
import { running } from './running.ts'
import { Source, streamView } from './stream.ts'

export type LinkOptions = {
  engine: Engine
  dispatch: Dispatch
  index: number
  /** The plugin's hooks on this event, whether or not they match this input. */
  hooks: Hook[]
  input: Fields
  leg: Leg
  descend(input: Fields, leg: Leg, tier?: string): Promise<unknown>
}

/** One call that left the plugin for what lies beneath it. */
type Descent = { leg: Leg; result: Promise<unknown>; source?: Source; isPending: boolean; answer?: unknown }

/**
 * One plugin's part in one dispatch. Its hooks nest unchecked; inputs and answers are checked only where they leave the
 * plugin, and a failure anywhere skips all of them.
 */
export class Link {
  readonly #options: LinkOptions
  readonly #plugin: Plugin
  readonly #descents: Descent[] = []
  #abort = new Abort()
  #abandoned = new Abort()
  #isSettled = false
  #budget!: Budget
  #hook: Hook

  constructor(options: LinkOptions, first: Hook) {
    this.#options = options
    this.#plugin = options.dispatch.plugins[options.index]!
    this.#hook = first
  }

  async run(): Promise<unknown> {
    const { dispatch, input, leg, engine } = this.#options
    const { name: plugin, tier } = this.#plugin
    const entry: TraceEntry = {
      plugin,
      tier,
      event: dispatch.event,
      outcome: 'rejected',
      ms: 0,
      received: input,
    }
    const record = engine.isTraced ? engine.reports.startRun(dispatch, this.#plugin, this.#hook) : undefined
    const stopListening = leg.abort.onAbort(() => this.#abortAll())
    try {
      const answer = await this.#answer(entry)
      if (entry.outcome !== 'skipped') entry.returned = answer
      dispatch.onAnswer?.(this.#plugin, answer)
      return answer
    } catch (error) {
      entry.outcome = 'rejected'
      throw error
    } finally {
      this.#isSettled = true
      stopListening()
      for (const descent of this.#descents.filter(({ isPending }) => isPending)) {
        descent.leg.abort.abort()
        descent.source?.abandon()
      }
      leg.trace = [entry, ...(this.#descents.at(-1)?.leg.trace ?? [])]
      const failed = entry.outcome !== 'returned' && entry.outcome !== 'rejected'
      if (record) Object.assign(record, { ms: entry.ms, calledNext: this.#descents.length > 0, failed })
    }
  }

  async #answer(entry: TraceEntry): Promise<unknown> {
    const { dispatch, input, leg, hooks, engine } = this.#options
    const event = this.#plugin.realm.adopt(input, true)
    // A test's hooks are timed in real time, where a short budget would fail them by chance.
    const shortMs =
      engine.options.mode === 'session' && this.#plugin.mod ? eventRow(dispatch.event).budgetMs : undefined
    const outcome = await this.#attempt(shortMs ?? BUDGET.hookMs, () => this.#enter(0, event, leg.emit))
    entry.ms = this.#budget.spentMs
    if ('answer' in outcome) {
      entry.outcome = 'returned'
      if (this.#descents.length === 0) engine.reports.answeredAlone(this.#plugin, dispatch.event, entry.ms)
      return outcome.answer
    }
    if (leg.abort.isAborted) throw outcome.error

    // The first hook that matched and has a `.catch` answers for the whole plugin, whichever of them failed.
    const guard = hooks.find(hook => hook.recover && this.#hears(hook, input))
    const recovery = guard && (await this.#recover(guard, event, outcome))
    if (recovery && 'answer' in recovery) {
      entry.outcome = 'caught'
      return recovery.answer
    }

    const last = this.#descents.at(-1)
    // Nothing lies beneath a test's stub, so one that throws fails the call. In a story the world must not answer for it.
    if (!this.#plugin.mod && engine.options.mode === 'session' && !last) throw outcome.error
    entry.outcome = outcome.kind === 'timeout' ? 'expired' : last ? 'kept' : 'skipped'
    const isPassedOn = last && !last.isPending && !('answer' in last) && (await this.#rejectedWith(last, outcome.error))
    if (!isPassedOn) {
      const failure = { plugin: this.#plugin, hook: this.#hook, event: dispatch.event, input, ...outcome }
      engine.reports.hookFailed({ ...failure, isAfterNext: last !== undefined }, dispatch)
    }
    if (last) return last.source ? last.source.drain(leg.emit) : last.result
    return this.#descend(input, leg.emit).result
  }

  #rejectedWith = ({ result }: Descent, error: unknown): Promise<boolean> =>
    result.then(
      () => false,
      reason => messageOf(reason) === messageOf(error),
    )

  /** Runs the plugin's code under a budget, and checks what it answers. */
  async #attempt(
    ms: number,
    work: () => Promise<unknown>,
  ): Promise<{ answer: unknown } | Pick<Failure, 'kind' | 'error'>> {
    const { dispatch, input, engine } = this.#options
    let answer: unknown
    try {
      answer = await new Promise((resolve, reject) => {
        const onAnswer = (answered: unknown): void => resolve(answered)
        const fail = (why: Overdue): void => {
          reject(why)
          this.#abort.abort()
        }
        const { event } = dispatch
        const plugin = this.#plugin
        this.#budget = engine.budgets.start(ms, {
          onAnswer: new WeakRef(onAnswer),
          plugin,
          event,
          mayAwaitPerson: event !== 'ui.render' && eventRow(event).budgetMs === undefined,
          isAborted: () => this.#abort.isAborted,
          isInNext: () => this.#descents.some(({ isPending }) => isPending),
          expire: () => fail(new Overdue(`it ran past its budget of ${ms} ms`, NEVER_ANSWERED)),
          interrupt: why => {
            fail(why)
            this.#abandoned.abort()
          },
          blame: error => {
            const failure = { plugin, hook: this.#hook, event, input, error, isAfterNext: this.#descents.length > 0 }
            engine.reports.hookFailed({ ...failure, kind: 'timeout' }, dispatch)
          },
        })
        work().then(onAnswer, reject)
      })
    } catch (error) {
      return { kind: error instanceof Overdue ? 'timeout' : 'throw', error }
    } finally {
      engine.budgets.release(this.#budget)
    }
    try {
      if (answer === undefined) throw new HooksError('returned no result')
      if (dispatch.release) return { answer: dispatch.release(answer, this.#plugin) }
      const beneath = this.#descents.findLast(descent => 'answer' in descent)?.answer as Fields | undefined
      return { answer: checkAnswer(dispatch.event, copyData(answer), { input, beneath }) }
    } catch (error) {
      return { kind: 'answer', error }
    }
  }

  async #recover(guard: Hook, event: unknown, { kind, error }: Pick<Failure, 'kind' | 'error'>) {
    const called = this.#descents.at(-1)
    if (called && !called.source) await called.result.catch(() => {})
    const why = kind === 'timeout' ? { kind } : { kind: 'throw', message: messageOf(error) }
    const caught = { called: !!called, error: this.#plugin.realm.adopt({ ...why, budget: BUDGET.catchMs }, true) }
    const replay: Onward = (input, emit, tier) => {
      const last = this.#descents.at(-1)
      return last ? this.#receive(last.source?.drain(emit) ?? last.result) : this.#leave(input, emit, tier)
    }
    this.#abort = new Abort()
    this.#abandoned = new Abort()
    return this.#attempt(BUDGET.catchMs, () =>
      this.#call(guard, guard.recover!, event, this.#options.leg.emit, replay, caught),
    )
  }

  #hears = (hook: Hook, input: unknown): boolean =>
    matches(hook.matcher ?? {}, this.#plugin.name, this.#options.dispatch.event, input as Fields)

  /** Runs the plugin's first hook from this one on that matches, or else what lies beneath the plugin. */
  async #enter(from: number, input: unknown, emit: Emit | undefined): Promise<unknown> {
    const { hooks } = this.#options
    const index = hooks.findIndex((hook, at) => at >= from && this.#hears(hook, input))
    const hook = hooks[index]
    if (!hook) return this.#leave(input, emit)
    const onward: Onward = (rewritten, innerEmit, tier) =>
      tier === undefined ? this.#enter(index + 1, rewritten, innerEmit) : this.#leave(rewritten, innerEmit, tier)
    const answer = await this.#call(hook, hook.run, input, emit, onward)
    if (answer === undefined && from > 0) throw new HooksError(`${this.#plugin.name}: a hook returned no result`)
    return answer
  }

  async #call(hook: Hook, work: HookFunction, input: unknown, emit: Emit | undefined, onward: Onward, caught?: object) {
    const { dispatch } = this.#options
    const { realm, dollar } = this.#plugin
    const budget = this.#budget
    const self: Running = { plugin: this.#plugin, hook, dispatch, budget, abandoned: this.#abandoned }
    let stream: Source | undefined
    const proceed = (rewritten: unknown, tier?: string): unknown => {
      if (!hook.isGenerator) return realm.adoptPromise(onward(rewritten, emit, tier), value => value)
      stream = new Source(innerEmit => onward(rewritten, innerEmit, tier))
      const before = this.#descents.length
      const source = stream
      return streamView(source, realm, {
        onPull: pull => {
          budget.pauseFor(pull)
          const descent = this.#descents[before]
          if (descent) descent.source ??= source
        },
      })
    }
    const trace = (): TraceEntry[] => this.#descents.at(-1)?.leg.trace ?? []
    const next = createNext(self, { proceed, abort: this.#abort, trace, caught })
    this.#hook = hook
    noteActivity(this.#plugin.name, dispatch.event)
    const answer = running.run(self, work, dollar, input, next)
    if (!hook.isGenerator || !isAsyncIterator(answer)) return answer
    for (;;) {
      const { done, value } = await running.run(self, () => answer.next())
      // A generator that returns nothing lets the rest of the stream beneath it, and that result, stand.
      if (done) return value === undefined && !caught ? stream?.drain(emit) : value
      const sent = emit?.(checkChunk(dispatch.event, copyData(value))) ?? Promise.resolve()
      budget.pauseFor(sent)
      await sent
      if (this.#options.leg.abort.isAborted) {
        await running.run(self, () => answer.return?.())
        throw new HooksError('the stream was closed before its end')
      }
    }
  }

  /** `next`, where it leaves the plugin. */
  async #leave(rewritten: unknown, emit: Emit | undefined, tier?: string): Promise<unknown> {
    const { dispatch, input } = this.#options
    if (this.#isSettled) throw new HooksError(`${this.#plugin.name}: next() was called after its hook had answered`)
    const checked = checkRewrite(dispatch.event, copyData(rewritten), input, this.#plugin.name)
    dispatch.onNext?.(this.#plugin, checked, input)
    return this.#receive(this.#descend(checked, emit, tier).result)
  }

  async #receive(beneath: Promise<unknown>): Promise<unknown> {
    const { dispatch } = this.#options
    this.#budget.pauseFor(beneath)
    const result = await beneath
    noteActivity(this.#plugin.name, dispatch.event)
    return dispatch.receive ? dispatch.receive(result, this.#plugin) : this.#plugin.realm.adopt(result)
  }

  #descend(input: Fields, emit: Emit | undefined, tier?: string): Descent {
    const leg: Leg = { abort: new Abort(), emit, trace: [] }
    if (this.#options.leg.abort.isAborted) leg.abort.abort()
    const descent: Descent = {
      leg,
      result: this.#options.descend(input, leg, tier),
      isPending: true,
    }
    descent.result.then(
      answer => Object.assign(descent, { isPending: false, answer }),
      () => (descent.isPending = false),
    )
    this.#descents.push(descent)
    return descent
  }

  #abortAll(): void {
    this.#abort.abort()
    this.#abandoned.abort()
    for (const { leg } of this.#descents) leg.abort.abort()
  }
}

const isAsyncIterator = (value: unknown): value is AsyncIterator<unknown, unknown> =>
  Symbol.asyncIterator in Object(value)
