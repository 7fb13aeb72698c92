import { fieldsOf } from '../../protocol/fields.ts'
import { Lent } from '../calls/caller.ts'
import type { Site } from '../drawing/site.ts'
import type { Engine } from '../engine.ts'
import { HooksError } from '../hooks-error.ts'
import { pick } from '../realm/plain-data.ts'
import { actOn, type Act } from './acts.ts'
import { checkArgument } from './argument-rules.ts'
import type { TestMount } from './kit-contract.ts'
import { Mounted, readSiteRequest } from './mounted.ts'

type SurfacesOptions = {
  engine: Engine
  quiet(): Promise<void>
  hand(work: () => Promise<unknown>): Promise<unknown>
  beforeMount?(index: number): Promise<void> | undefined
}

/** A hook that invalidates as it draws is drawn this often for each read, in Claude Code too. */
const REDRAW_ROUNDS = 2
/** A Client and its `ui.message` hook may answer each other for ever. */
const CLIENT_ROUNDS = 100

/** The surfaces as a test plays them: what it has mounted, and the redraws that follow its acts. */
export class Surfaces {
  readonly mounts: { mounted: Mounted; record: TestMount }[] = []
  readonly #options: SurfacesOptions
  readonly #live = new Map<Site, Mounted>()
  #count = 0

  constructor(options: SurfacesOptions) {
    this.#options = options
  }

  /** The calls of a test's `$.ui`. */
  calls(): Record<string, (target: unknown) => Promise<unknown>> {
    const act = (name: Act) => (target: unknown) => this.#act(name, target)
    return {
      mount: target => this.#mount(target),
      render: target => this.#render(target),
      press: act('press'),
      input: act('input'),
      select: act('select'),
    }
  }

  startFrameTimer(site: Site, ms: number, callback: () => void): () => void {
    return this.#live.get(site)?.timeline.after(ms, callback) ?? (() => {})
  }

  /** Lets the plugins' work run out, and draws again what it invalidated. */
  async settle(rounds = REDRAW_ROUNDS): Promise<void> {
    await this.#settleClients()
    for (let round = 0; round < rounds; round++) {
      const stale = this.#mountedSites().filter(({ isStale }) => isStale)
      if (stale.length === 0) return
      for (const site of stale) await this.#options.engine.drawings.draw(site)
      await this.#settleClients()
    }
  }

  #mountedSites(): Site[] {
    return [...this.#live].filter(([, mounted]) => !mounted.isUnmounted).map(([site]) => site)
  }

  async #settleClients(): Promise<void> {
    for (let round = 0; round < CLIENT_ROUNDS; round++) {
      await this.#options.quiet()
      const clients = this.#mountedSites().flatMap(site => [...site.clients.values()])
      const dirty = clients.filter(({ isDirty, fault }) => isDirty && !fault)
      if (dirty.length === 0) return
      for (const client of dirty) await client.draw()
    }
  }

  async #mount(target: unknown): Promise<Lent> {
    const { engine, hand, beforeMount } = this.#options
    const index = this.#count++
    await beforeMount?.(index)
    const request = readSiteRequest('$.ui.mount', target, `mount-${this.mounts.length + 1}`)
    checkArgument('mount', target)
    const plugin = String(fieldsOf(target).plugin)
    const { surface, component, requestId } = request
    const isSame = ({ request: other }: Site): boolean =>
      other.surface === surface && other.component === component && other.requestId === requestId
    if (this.#mountedSites().some(isSame)) {
      throw new HooksError(`$.ui.mount: ${component} "${requestId}" is already mounted on ${surface}; unmount it first`)
    }

    const mounted = new Mounted(engine, engine.drawings.siteFor(request), plugin, () => this.settle())
    const record = { ...request, index, isDrawn: false, acts: mounted.acts }
    this.#live.set(mounted.site, mounted)
    this.mounts.push({ mounted, record })
    await mounted.draw().catch(error => {
      mounted.unmount()
      throw error
    })
    await this.settle(1)
    record.isDrawn = mounted.site.drawn.plugins.some(name => name !== 'test')
    const members = Object.entries(mounted.members()).map(([name, member]) => [
      name,
      (...args: unknown[]) => hand(() => member(...args)),
    ])
    return new Lent({ surface, ...Object.fromEntries(members) })
  }

  /** Draws once, and holds the drawing for `$.ui.press`. A refused tree resolves as the engine's node. */
  async #render(target: unknown): Promise<unknown> {
    const { drawings } = this.#options.engine
    const request = { ...readSiteRequest('$.ui.render', target, 'render'), ...pick(target, 'plugin') }
    return (await drawings.draw(drawings.siteFor(request))).tree
  }

  async #act(act: Act, given: unknown): Promise<unknown> {
    const { engine } = this.#options
    checkArgument(act, given)
    const target = fieldsOf(given)
    await this.settle()
    const isMeant = ({ request }: Site): boolean =>
      (['requestId', 'surface'] as const).every(name => target[name] === undefined || target[name] === request[name])
    const result = await actOn(engine, act, engine.drawings.all().filter(isMeant), target)
    await this.settle()
    return result
  }
}
