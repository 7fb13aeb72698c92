import { isDeepStrictEqual } from 'node:util'
import { releaseTree } from '../../guest/elements/release-tree.ts'
import type { Fault } from '../../protocol/fault.ts'
import type { Fields } from '../../protocol/fields.ts'
import type { ClientNode, Tree } from '../../protocol/tree.ts'
import { boundedData } from '../../catalog/bounded-data.ts'
import { finishTree } from '../../validator/finish-tree.ts'
import { validateTree } from '../../validator/validate-tree.ts'
import type { Plugin } from '../chain/chain-types.ts'
import type { Engine } from '../engine.ts'
import { messageOf, readThrown } from '../hooks-error.ts'
import { noteActivity } from '../activity.ts'
import { pick } from '../realm/plain-data.ts'
import { placesIn } from '../realm/scripts.ts'
import type { ClientModule } from './client-modules.ts'
import { shapesWithin, type Region } from './client-region.ts'
import { HandleSets, type Site } from './site.ts'
import { TreeRefusal } from './tree-refusal.ts'

type Listener = (event: unknown) => unknown

/** Draws in a row that each set state, with no input between them, before the Client counts as looping. */
const LOOP_DRAWS = 3
const MAX_REASON_LENGTH = 200

const RESERVED_KEYS = ['__proto__', 'constructor', 'prototype']

/** A plain copy of what a module gave to `surface.post`. Throws when Claude Code would. */
function postable(given: unknown): unknown {
  const refusal = (why: string): TypeError => new TypeError(`surface.post: its data ${why}`)
  let reserved: string | undefined
  const json = JSON.stringify(given, (key, value: unknown) => {
    if (RESERVED_KEYS.includes(key)) reserved = key
    return value
  }) as string | undefined
  if (json === undefined) throw refusal('is not JSON. Post null if there is nothing to say')
  if (reserved) throw refusal(`has a key named ${reserved}`)
  const data: unknown = JSON.parse(json)
  const objection = boundedData(data)
  if (objection) throw refusal(objection.reason)
  return data
}

/** One `Client` element: its module's state, listeners and timers, and the tree that it last drew. */
export class ClientInstance {
  readonly key: string
  readonly module: string
  readonly plugin: Plugin
  readonly hasAutoFocus: boolean
  tree: Tree | undefined
  /** Set once it has failed, after which it draws nothing. */
  fault: Fault | undefined
  isDirty = true
  /** Its messages and fault reports that are still with the hooks. */
  readonly pending = new Set<Promise<unknown>>()

  readonly #engine: Engine
  readonly #site: Site
  readonly #handles = new HandleSets()
  readonly #timers = new Set<() => void>()
  readonly #listeners: { key?: Listener; pointer?: Listener } = {}
  #loaded: (ClientModule & { surface: object }) | undefined
  #props: unknown
  #state: unknown
  #region: Region
  #outbox: { data: unknown } | undefined
  #restlessDraws = 0
  #isStopped = false

  constructor(engine: Engine, site: Site, { props, client }: ClientNode) {
    this.#engine = engine
    this.#site = site
    this.key = props.key
    this.module = props.module
    this.hasAutoFocus = props.autoFocus === true
    this.plugin = engine.plugins.find(({ name }) => name === client.plugin)!
    this.#props = props.props
    const { columns = 0, rows = 0 } = site.request.viewport ?? {}
    this.#region = { columns, rows, beneath: [] }
  }

  setProps(props: unknown): void {
    if (isDeepStrictEqual(props, this.#props)) return
    this.#props = props
    this.touch()
  }

  setRegion(change: Partial<Region>): void {
    const region = { ...this.#region, ...change }
    if (isDeepStrictEqual(region, this.#region)) return
    this.#region = region
    this.touch()
  }

  /** Something outside the module changed, so it is drawn again. */
  touch(): void {
    this.#restlessDraws = 0
    this.isDirty = true
  }

  /** Draws it, if anything has changed since it last drew. */
  async draw(): Promise<void> {
    try {
      const module = this.#loaded ?? (await this.#engine.drawings.clientModules.load(this.plugin, this.module))
      this.#loaded ??= { ...module, surface: this.#createSurface(module) }
    } catch (error) {
      return this.#fail('load', error)
    }
    if (!this.isDirty || this.#isStopped) return
    this.isDirty = false
    try {
      this.tree = this.#render(this.#loaded)
    } catch (error) {
      return this.#fail('render', error)
    }
    this.#restlessDraws = this.isDirty ? this.#restlessDraws + 1 : 0
    if (this.#restlessDraws >= LOOP_DRAWS) this.#fail('render', `it called setState in ${LOOP_DRAWS} draws in a row`)
  }

  send(kind: 'key' | 'pointer', event: unknown): void {
    this.#run(() => this.#listeners[kind]?.(this.#loaded?.realm.adopt(event, true)))
  }

  /** A later post in the same frame replaces one that has not left yet. Returns the plain copy that it made. */
  post(given: unknown): unknown {
    const data: unknown = JSON.parse(JSON.stringify(given) ?? 'null')
    this.#queue(data)
    return data
  }

  #queue(data: unknown): void {
    const objection = boundedData(data)
    if (objection)
      return this.#engine.reports.debug('ui', `${this.#name}: a post was not sent: ${objection.reason}`, 'warn')
    const isQueued = this.#outbox !== undefined
    this.#outbox = { data }
    if (!isQueued) this.#track(Promise.resolve().then(() => this.#deliver()))
  }

  stop(): void {
    this.#isStopped = true
    this.isDirty = false
    for (const cancel of this.#timers) cancel()
    this.#engine.drawings.controls.forget(this.#handles.clear())
  }

  get #name(): string {
    return `${this.plugin.name}: Client ${this.module}`
  }

  #render({ draw, realm, surface: handle }: ClientModule & { surface: object }): Tree {
    const { controls } = this.#engine.drawings
    const { surface, component } = this.#site.request
    const context = { surface, component, plugin: this.plugin.name, isClient: true }
    const handles: number[] = []
    noteActivity(this.plugin.name, this.module, 'Client')
    const released = releaseTree(draw(realm.adopt(this.#props, true), handle), {
      ...context,
      keep: handlers => {
        handles.push(controls.keep({ handlers, plugin: this.plugin, realm, around: work => this.#run(work) }))
        return handles.at(-1)!
      },
    })
    controls.forget(this.#handles.replace(handles))
    const verdict = validateTree(released, context)
    if ('refusal' in verdict) throw new TreeRefusal(component, verdict.refusal)
    return finishTree(verdict.tree, context).tree
  }

  #createSurface({ realm, elements }: ClientModule): object {
    const listen = (kind: 'key' | 'pointer') => (listener: Listener) => {
      this.#listeners[kind] = listener
      return () => void (this.#listeners[kind] === listener && delete this.#listeners[kind])
    }
    const readers: Record<string, () => unknown> = {
      state: () => this.#state,
      columns: () => this.#region.columns,
      rows: () => this.#region.rows,
      beneath: () => realm.adopt(shapesWithin(this.#region), true),
      isWindowFocused: () => this.#site.window.isWindowFocused,
      isMotionReduced: () => this.#site.window.isMotionReduced,
    }
    const surface = {
      elements,
      setState: (state: unknown) => {
        this.#state = state
        this.#redraw()
      },
      every: (ms: unknown, callback: () => unknown) => this.#every(Math.max(Number(ms) || 0, 1), callback),
      onKey: listen('key'),
      onPointer: listen('pointer'),
      post: (data: unknown) => this.#queue(postable(data)),
    }
    for (const [name, get] of Object.entries(readers)) Object.defineProperty(surface, name, { get, enumerable: true })
    return Object.freeze(surface)
  }

  #redraw(): void {
    if (this.#isStopped || this.isDirty) return
    this.isDirty = true
    this.#engine.options.onStale(this.#site, true)
  }

  #every(ms: number, callback: () => unknown): () => void {
    if (this.#isStopped) return () => {}
    const arm = (): (() => void) =>
      this.#engine.options.startFrameTimer(this.#site, ms, () => {
        disarm = arm()
        this.#run(callback)
      })
    let disarm = arm()
    const cancel = (): void => {
      this.#timers.delete(cancel)
      disarm()
    }
    this.#timers.add(cancel)
    return cancel
  }

  /** Runs a listener, timer or handler. */
  #run(work: () => unknown): void {
    if (this.#isStopped) return
    this.#restlessDraws = 0
    noteActivity(this.plugin.name, this.module, 'Client')
    try {
      Promise.resolve(work()).catch(error => this.#fail('run', error))
    } catch (error) {
      this.#fail('run', error)
    }
  }

  async #deliver(): Promise<void> {
    const message = this.#outbox
    this.#outbox = undefined
    const { props } = await this.#tell('ui.message', { ...message })
    if (props === undefined || isDeepStrictEqual(props, this.#props)) return
    this.#props = props
    this.#restlessDraws = 0
    this.#redraw()
  }

  /** Raises an event that only this Client's plugin hears. */
  #tell(event: string, fields: Fields): Promise<Fields> {
    const address = {
      ...pick(this.#site.request, 'surface component requestId'),
      element: this.key,
      module: this.module,
    }
    const origin = event === 'ui.message' && { origin: this.plugin, originName: 'client' }
    return this.#engine.raise(
      event,
      { ...address, ...fields },
      { plugins: [this.plugin], bottom: () => ({}), ...origin },
    )
  }

  #track(work: Promise<unknown>): void {
    const done = (): boolean => this.pending.delete(work)
    this.pending.add(work)
    work.then(done, done)
  }

  #fail(phase: 'load' | 'render' | 'run', error: unknown): void {
    if (this.#isStopped) return
    this.stop()
    this.tree = undefined
    const reason = messageOf(error) || 'the module failed without a message'
    const { component } = this.#site.request
    const isRefused = error instanceof TreeRefusal
    const what = { load: 'did not load', render: isRefused ? 'was refused' : 'threw while drawn', run: 'failed' }[phase]
    this.fault = {
      kind: isRefused ? 'refused' : 'hook-failed',
      plugin: this.plugin.name,
      event: 'ui.render',
      component,
      reason,
      place: placesIn(readThrown(error).stack)[0],
      ...(isRefused && error.refusal),
      message: `${this.#name} ${what}: ${reason}; nothing was drawn`,
    }
    this.#engine.reports.fault(this.fault)
    const line = reason.replace(/\p{Cc}+/gu, ' ')
    const short = line.length > MAX_REASON_LENGTH ? `${line.slice(0, MAX_REASON_LENGTH - 1)}…` : line
    const isHeard = this.plugin.hooks.some(({ pattern }) => pattern === 'ui.fault')
    this.#engine.options.onStale(this.#site, true)
    this.#track(
      this.#tell('ui.fault', { phase, reason: short }).then(
        () => isHeard && this.#engine.drawings.markStale(this.#site),
      ),
    )
  }
}
