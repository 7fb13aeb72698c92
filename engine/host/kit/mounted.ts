import { hasElement } from '../../catalog/elements.ts'
import { Timeline } from '../../guest/kit/timeline.ts'
import { COMPONENTS, type Component } from '../../protocol/component.ts'
import { fieldsOf, isFields, type Fields } from '../../protocol/fields.ts'
import type { Step } from '../../protocol/step.ts'
import type { ClientAct } from '../../protocol/story.ts'
import { MODELLED_VERSION, SURFACES, type Surface } from '../../protocol/surface.ts'
import type { Tree } from '../../protocol/tree.ts'
import type { ClientInstance } from '../drawing/client-instance.ts'
import type { Region } from '../drawing/client-region.ts'
import { mayDraw } from '../drawing/draw-pass.ts'
import type { Site, SiteRequest } from '../drawing/site.ts'
import { TreeRefusal } from '../drawing/tree-refusal.ts'
import type { Engine } from '../engine.ts'
import { HooksError } from '../hooks-error.ts'
import { copyData, pick } from '../realm/plain-data.ts'
import { actOn, type Act } from './acts.ts'
import { checkArgument } from './argument-rules.ts'
import { describeElement, elementsOf, findElements, readQuery } from './find.ts'

export function readSiteRequest(call: string, target: unknown, requestId: string): SiteRequest {
  const { surface, component, props } = fieldsOf(target)
  if (!SURFACES.includes(surface as Surface) || !isFields(props)) {
    throw new TypeError(
      `${call} takes a component, its props and a surface (${SURFACES.join(', ')}): there is no default`,
    )
  }
  if (!COMPONENTS.includes(component as Component)) {
    throw new HooksError(`${call}: ${component} is not a component of Claude Code ${MODELLED_VERSION}`)
  }
  return copyData({ surface, component, requestId, ...pick(target, 'requestId viewport props') }) as SiteRequest
}

const STEPS: Record<Act, (target: Fields) => object> = {
  press: ({ key, link }) => ({ press: key, ...(isFields(link) && { link: link.href }) }),
  input: ({ key, text, kind }) => ({ input: key, text, ...(kind === 'change' && { submit: false }) }),
  select: ({ key, value }) => ({ select: key, value }),
}

/** A drawing that a test mounted. */
export class Mounted {
  readonly site: Site
  /** Its Clients' frame clock. */
  readonly timeline = new Timeline()
  /** What the test did to it, for a story to repeat. A redraw is a `mount` with the props that it drew with. */
  readonly acts: (Step | ClientAct)[] = []
  isUnmounted = false
  /** Whether the test asked `keepsBeneath`. */
  isLookedBeneath = false
  readonly #engine: Engine
  readonly #plugin: string
  readonly #settle: () => Promise<void>

  constructor(engine: Engine, site: Site, plugin: string, settle: () => Promise<void>) {
    this.#engine = engine
    this.site = site
    this.#plugin = plugin
    this.#settle = settle
  }

  get keepsBeneath(): boolean {
    return elementsOf(this.site.drawn.tree, ({ type }) => type === 'engine').length > 0
  }

  /** Draws the site, and each of its Clients once. Rejects when the surface is left with none of it. */
  async draw(): Promise<void> {
    await this.#engine.drawings.draw(this.site)
    this.#tree()
    for (const client of this.site.clients.values()) {
      if (client.fault) continue
      await client.draw()
      this.#treeOf(client)
    }
  }

  /** The handle's members. Each waits for what the mod has left running, before it acts and after. */
  members(): Record<string, (...args: unknown[]) => Promise<unknown>> {
    const { site } = this
    const found = (query: unknown): Tree[] => findElements(this.#read(readQuery(query)), fieldsOf(query))
    const send = (kind: 'key' | 'pointer') => (given: unknown) => {
      const { in: key, ...event } = fieldsOf(given)
      const focused = kind === 'key' ? [...site.clients.values()].find(one => one.hasAutoFocus)?.key : undefined
      const client = this.#client(key ?? focused)
      this.acts.push({ client: client.key, kind, event: copyData(event) as Fields })
      client.send(kind, event)
    }
    const act = (kind: Act) => (target: unknown) => this.#act(kind, fieldsOf(target))
    const clientIn = (scope: unknown) => this.#client(fieldsOf(scope).in)
    const setWindow = (name: keyof Site['window']) => (value: unknown) => {
      const window = { [name]: value === true }
      if (site.setWindow(window)) this.acts.push({ window })
    }
    const reads: Record<string, (...args: unknown[]) => unknown> = {
      drawn: scope => this.#read(fieldsOf(scope)),
      find: query => found(query).slice(0, 1).map(describeElement)[0],
      findAll: query => found(query).map(describeElement),
      keepsBeneath: () => this.#lookBeneath(),
    }
    const acts: typeof reads = {
      press: act('press'),
      input: act('input'),
      select: act('select'),
      key: send('key'),
      pointer: send('pointer'),
      post: (data, scope) => this.#post(clientIn(scope), data),
      advance: ms => this.#advance(ms as number),
      setBeneath: (beneath, scope) => clientIn(scope).setRegion({ beneath: copyData(beneath) as Region['beneath'] }),
      resize: size => clientIn(size).setRegion(pick(size, 'columns rows')),
      setWindowFocused: setWindow('isWindowFocused'),
      setMotionReduced: setWindow('isMotionReduced'),
      redraw: props => this.#redraw(props),
      unmount: () => this.unmount(),
    }
    const members = Object.entries({ ...reads, ...acts }).map(([name, work]) => [
      name,
      async (...args: unknown[]) => {
        if (this.isUnmounted) throw new HooksError(`${name}: this ${site.request.component} was unmounted`)
        checkArgument(name, args[0])
        if (name !== 'redraw' && name !== 'unmount') await this.#settle()
        const result = await work(...args)
        if (name in acts) await this.#settle()
        return result
      },
    ])
    return Object.fromEntries(members)
  }

  unmount(): void {
    if (!this.isUnmounted) this.#engine.drawings.unmount(this.site)
    this.isUnmounted = true
  }

  #tree(): Tree {
    const { tree, failures, plugins } = this.site.drawn
    if (tree.type !== 'engine') return tree
    const refused = failures.findLast(({ error, plugin }) => error instanceof TreeRefusal && plugin.mod)
    const { component, surface } = this.site.request
    const lead = `${component} drew nothing on the ${surface} surface`
    if (!refused && component === 'CommandRow' && plugins.length > 0)
      throw new HooksError(`${lead}: its label is blank`)
    if (!refused) return tree
    const { message, refusal } = refused.error as TreeRefusal
    throw Object.assign(new HooksError(`${lead}: ${refused.plugin.name}: ${message}`), { refusal })
  }

  #treeOf({ tree, fault }: ClientInstance): Tree {
    if (!tree) throw new HooksError(fault?.message ?? 'the Client has not drawn')
    return tree
  }

  #read(scope: Fields): Tree {
    return scope.in === undefined ? this.#tree() : this.#treeOf(this.#client(scope.in))
  }

  #client(key: unknown): ClientInstance {
    const all = [...this.site.clients.values()]
    const named = all.filter(client => key === undefined || client.key === key)
    const own = named.length > 1 ? named.filter(({ plugin }) => plugin.name === this.#plugin) : named
    if (own.length === 1) return own[0]!
    const keys = all.map(client => `"${client.key}"`).join(', ') || 'none'
    const what =
      own.length > 1
        ? 'several Clients are drawn, so name one with `in`'
        : `no Client${key === undefined ? '' : ` keyed "${key}"`} is drawn`
    throw new HooksError(`${what} (this drawing has ${keys})`)
  }

  #act(act: Act, target: Fields): Promise<unknown> {
    this.#tree()
    this.acts.push(STEPS[act](target) as Step)
    return actOn(this.#engine, act, [this.site], { ...target, plugin: target.plugin ?? this.#plugin })
  }

  #post(client: ClientInstance, data: unknown): void {
    this.acts.push({ client: client.key, post: client.post(data) })
  }

  /** Every timer fires before anything is drawn: the whole move is one frame. */
  #advance(ms: number): void {
    const { surface } = this.site.request
    if (!hasElement(surface, 'Client'))
      throw new HooksError(`advance: ${surface} draws no Client, so has no frame clock`)
    this.acts.push({ advance: ms })
    const end = this.timeline.now + ms
    while (this.timeline.stepTowards(end));
  }

  async #redraw(props: unknown): Promise<void> {
    if (props !== undefined) this.site.request = { ...this.site.request, props: copyData(props) as Fields }
    this.acts.push({ mount: this.site.request.component, props: this.site.request.props })
    await this.#engine.drawings.draw(this.site)
    this.#tree()
  }

  #lookBeneath(): boolean {
    this.isLookedBeneath = true
    this.#tree()
    if (this.keepsBeneath) return true
    if (!this.#engine.plugins.some(plugin => !plugin.mod && mayDraw(plugin, this.site.request))) return false
    throw new HooksError(
      "keepsBeneath: the test's own ui.render hook stands in for what is beneath, so find what it drew",
    )
  }
}
