import { setImmediate as nextTurn } from 'node:timers/promises'
import type { DeclaredTest } from '../../guest/kit/main.ts'
import type { LoadedMod } from '../../loader/loaded-mod.ts'
import { fieldsOf } from '../../protocol/fields.ts'
import { Lent, refusal, type Call } from '../calls/caller.ts'
import { Abort } from '../chain/abort.ts'
import { createDollar } from '../calls/dollar.ts'
import type { Failure, Plugin, Tier } from '../chain/chain-types.ts'
import { TreeRefusal } from '../drawing/tree-refusal.ts'
import { Engine, type EngineOptions, type Unanswered } from '../engine.ts'
import { HooksError, messageOf, readThrown } from '../hooks-error.ts'
import { LoadError } from '../load/load-error.ts'
import { loadPlugins } from '../load/load-plugins.ts'
import { readHook, registrationOf } from '../load/registrar.ts'
import { noteActivity } from '../activity.ts'
import { placesIn } from '../realm/scripts.ts'
import { inlinePlugin, type CheckInline } from './inline-plugin.ts'
import { Pace } from './pace.ts'
import { Surfaces } from './surfaces.ts'
import { createTestDollar } from './test-dollar.ts'
import type { TestFile } from './test-file.ts'
import { callToolThroughGate } from './tool-gate.ts'

export type TestRunOptions = {
  file: TestFile
  test: DeclaredTest
  /** The mod under test first. */
  mods: LoadedMod[]
  /** Why the mod under test does not load. Tests that never call `$` still pass. */
  loadError?: string
  checkInline: CheckInline
  onLog?: EngineOptions['onLog']
  /** A session's engine, which the test sets up in place of one of its own. */
  engine?: Engine
  /** Runs before each `$.ui.mount`, counted from 0. */
  beforeMount?(index: number): Promise<void> | undefined
}

const MAX_REPORTED = 50

/** In a test's own hooks `$` only resolves elements. */
const restrict = (name: string, call: Call): Call =>
  name === 'ui.resolve' ? call : async caller => Promise.reject(refusal(caller, name, "a test's hook cannot call it"))

/** One test: its hooks, the plugins above them, and the empty floor beneath. */
export class TestRun {
  readonly engine: Engine
  readonly surfaces: Surfaces
  /** The test's own hooks. */
  readonly plugin: Plugin
  /** One line for each hook that was skipped. */
  readonly reported: string[] = []
  /** A hook's failure that fails the test, whatever its body does. */
  fatal: Failure | undefined
  readonly #options: TestRunOptions
  readonly #pace = new Pace(() => this.engine.isClosed)
  #loading: Promise<void> | undefined
  #badHook: unknown

  constructor(options: TestRunOptions) {
    this.#options = options
    const root = options.mods[0]!.root
    const kit: EngineOptions = {
      mode: 'test',
      cwd: root,
      floor: call => this.#floor(call),
      route: (event, input, rest) =>
        event === 'tool.call' ? callToolThroughGate(this.engine, input, rest) : undefined,
      crossing: () => this.#pace.cross(),
      paceTimer: (event, wait) => this.#pace.timer(event, wait),
      startTimer: (ms, callback) => this.#pace.startRealTimer(ms, callback),
      startFrameTimer: (site, ms, callback) => this.surfaces.startFrameTimer(site, ms, callback),
      onStale: () => {},
      onFailure: failure => this.#note(failure),
    }
    this.engine = options.engine ?? new Engine({ ...kit, onLog: options.onLog })
    Object.assign(this.engine.options, kit)
    const { realm } = options.file
    this.plugin = {
      name: 'test',
      id: 'test@claude-plugin-test',
      root,
      tier: 'builtin',
      realm,
      hooks: [],
      dollar: {},
      life: new Abort(),
    }
    this.plugin.dollar = createDollar(this.engine, this.plugin, restrict)
    this.surfaces = new Surfaces({
      engine: this.engine,
      quiet: async () => {
        await this.#loading?.catch(() => {})
        await this.#pace.quiet()
      },
      hand: work => this.#hand(work),
      beforeMount: options.beforeMount,
    })
  }

  /** Runs the test's body. */
  async run(): Promise<void> {
    const { file, test } = this.#options
    const { engine, plugin } = this
    file.settle = () => this.surfaces.settle().then(() => this.#resume())
    const hand = (work: () => Promise<unknown>): Promise<unknown> => this.#hand(work)
    const dollar = createTestDollar({ engine, plugin, hand, load: () => this.#load(), ui: this.surfaces.calls() })
    await this.#resume()
    await test.body(
      dollar,
      file.realm.lend((pattern: unknown, ...rest: unknown[]) => this.#register(pattern, rest)),
    )
  }

  #register(pattern: unknown, rest: unknown[]): object {
    if (this.#loading)
      throw new Error(`on("${pattern}") comes after the test's first call on $, which loaded the plugins`)
    try {
      const hook = readHook(pattern, rest, this.plugin.hooks)
      this.plugin.hooks.push(hook)
      return registrationOf(hook, this.plugin)
    } catch (error) {
      // Claude Code reads a test's hooks when it loads the plugins, and only then refuses one.
      this.#badHook ??= error
      return { catch: () => {} }
    }
  }

  #load(): Promise<void> {
    const { file, test, mods, loadError, checkInline } = this.#options
    const load = async (): Promise<void> => {
      const { name, root } = mods[0]!
      if (loadError) throw new LoadError(name, loadError)
      if (this.#badHook) throw new LoadError('test', this.#badHook)
      const inline = await Promise.all(
        [...(test.options.plugins ?? [])].map(one => inlinePlugin(one, root, checkInline)),
      )
      const own = { tier: file.declarations.tier as Tier, options: test.options.options }
      const sources = mods.map((mod, index) => ({ mod, ...(index === 0 && own) }))
      await loadPlugins(this.engine, [...sources, ...inline], this.plugin)
    }
    return (this.#loading ??= load())
  }

  #floor({ event, input, origin }: Unanswered): unknown {
    if (event === 'ui.invalidate') {
      if (input.event === 'ui.render' && origin) this.engine.drawings.invalidate(origin)
      return { value: undefined }
    }
    if (event !== 'session.append') throw new HooksError(`no implementation for ${event}`)
    const message = fieldsOf(input.message)
    return {
      message: { ...message, ...(message.type === 'system' && { name: message.name ?? 'informational' }) },
      uuid: input.uuid,
    }
  }

  #note(failure: Failure): void {
    const { plugin, event, kind, error } = failure
    if (this.reported.length < MAX_REPORTED)
      this.reported.push(`${plugin.name}'s ${event} hook was skipped: ${messageOf(error).split('\n', 1)[0]}`)
    const isFatal = plugin.mod
      ? event === 'ui.render' && !(error instanceof TreeRefusal)
      : kind === 'answer' || readThrown(error).name === 'AssertionError'
    if (isFatal) this.fatal ??= failure
  }

  /** Gives the test an outcome one turn of the event loop later. */
  #hand(work: () => Promise<unknown>): Promise<unknown> {
    const { realm } = this.plugin
    const call = new Error()
    const outcome = work()
      .catch(error => {
        // The engine's own errors have no frame in the test, so they are given that of the call.
        if (error instanceof Error && placesIn(error.stack ?? '').length === 0) error.stack += `\n${call.stack}`
        throw error
      })
      .finally(() => nextTurn().then(() => this.#resume()))
    return realm.adoptPromise(outcome, value => (value instanceof Lent ? value.value : realm.adopt(value)))
  }

  /** A test that has timed out is left waiting, so that it cannot run on beside the next. */
  async #resume(): Promise<void> {
    if (this.engine.isClosed) await new Promise(() => {})
    noteActivity('the test', 'own', 'code')
  }
}
