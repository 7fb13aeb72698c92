import { arrangerOf, siteNamed } from '../../catalog/sites.ts'
import { visitElements } from '../../protocol/node-path.ts'
import type { WindowState } from '../../protocol/step.ts'
import type { ClientNode } from '../../protocol/tree.ts'
import type { Abort } from '../chain/abort.ts'
import type { Plugin } from '../chain/chain-types.ts'
import type { Engine } from '../engine.ts'
import { faultOf } from '../reports.ts'
import { ClientInstance } from './client-instance.ts'
import { ClientModules } from './client-modules.ts'
import { Controls } from './controls.ts'
import { DrawPass, mayDraw } from './draw-pass.ts'
import { ElementTables } from './element-tables.ts'
import { Site, type Drawn, type SiteRequest } from './site.ts'

const keyOf = ({ surface, component, requestId, plugin }: SiteRequest): string =>
  JSON.stringify([surface, component, requestId, plugin])

/** Every site that has been drawn and not unmounted. */
export class Drawings {
  readonly tables: ElementTables
  readonly controls: Controls
  readonly clientModules: ClientModules
  readonly #engine: Engine
  readonly #sites = new Map<string, Site>()
  readonly #passes = new Set<DrawPass>()
  readonly #window = { isWindowFocused: true, isMotionReduced: false }

  constructor(engine: Engine) {
    this.#engine = engine
    this.tables = new ElementTables(engine)
    this.controls = new Controls(engine)
    this.clientModules = new ClientModules(engine)
  }

  all(): Site[] {
    return [...this.#sites.values()]
  }

  /** The site that a request means, which from now on is drawn with that request. */
  siteFor(request: SiteRequest): Site {
    const site = this.#sites.get(keyOf(request)) ?? new Site(request, this.#window)
    site.request = request
    this.#sites.set(keyOf(request), site)
    return site
  }

  /** A drawing that is aborted on the way changes nothing. */
  async draw(site: Site, abort?: Abort): Promise<Drawn> {
    const pass = new DrawPass(this.#engine, site.request, abort)
    site.isStale = false
    this.#passes.add(pass)
    const drawn = await pass.draw().finally(() => this.#passes.delete(pass))
    if (abort?.isAborted || this.#sites.get(keyOf(site.request)) !== site) {
      this.controls.forget(pass.handles)
      return drawn
    }
    this.controls.forget(site.handles.replace(pass.handles))
    Object.assign(site, { drawn, reads: pass.reads })
    this.#followClients(site)
    const failure = drawn.failures.at(-1)
    if (failure && drawn.tree.type === 'engine') this.#engine.reports.leftEmpty(faultOf(failure))
    if (pass.isOutdated) this.markStale(site)
    return drawn
  }

  /** Hands each Client of the new drawing its props, and ends those that it no longer holds. */
  #followClients(site: Site): void {
    const nodes = new Map<string, ClientNode>()
    visitElements(site.drawn.tree, node => {
      if (node.type === 'Client') nodes.set(`${node.client.plugin}/${node.props.key}`, node)
    })
    for (const [key, client] of site.clients) {
      if (nodes.get(key)?.props.module === client.module) continue
      client.stop()
      site.clients.delete(key)
    }
    for (const [key, node] of nodes) {
      if (site.clients.has(key)) site.clients.get(key)!.setProps(node.props.props)
      else site.clients.set(key, new ClientInstance(this.#engine, site, node))
    }
  }

  /** Whether the person has anything of this plugin's to work. */
  hasControlsOf(plugin: Plugin): boolean {
    const clients = this.all().flatMap(site => [...site.clients.values()])
    return this.controls.hasAnyOf(plugin) || clients.some(client => client.plugin === plugin)
  }

  /** Ends the Clients of a plugin that has been replaced. */
  forget(plugin: Plugin): void {
    this.clientModules.forget(plugin)
    for (const { clients } of this.#sites.values()) {
      for (const [key, client] of clients) {
        if (client.plugin !== plugin) continue
        client.stop()
        clients.delete(key)
      }
    }
  }

  markStale(site: Site): void {
    site.isStale = true
    this.#engine.options.onStale(site, false)
  }

  setWindow(state: WindowState): void {
    const window = this.#window
    window.isWindowFocused = state.isWindowFocused ?? window.isWindowFocused
    window.isMotionReduced = state.isMotionReduced ?? window.isMotionReduced
    for (const site of this.#sites.values()) {
      if (site.setWindow(window) && site.clients.size > 0) this.#engine.options.onStale(site, true)
    }
  }

  stateChanged(key: string): void {
    for (const pass of this.#passes) pass.isOutdated ||= pass.reads.has(key)
    for (const site of this.#sites.values()) if (site.reads.has(key)) this.markStale(site)
  }

  /** `$.ui.invalidate('ui.render')`: every site that one of the plugin's hooks may draw. */
  invalidate(plugin: Plugin): void {
    for (const site of this.#sites.values()) {
      const { request } = site
      const asked = siteNamed(request.component)?.stacks
        ? [
            { ...request, plugin: plugin.name },
            { ...request, component: arrangerOf(request.component) },
          ]
        : [request]
      if (site.drawn.plugins.includes(plugin.name) || asked.some(one => mayDraw(plugin, one))) this.markStale(site)
    }
  }

  unmount(site: Site): void {
    this.#sites.delete(keyOf(site.request))
    this.controls.forget(site.handles.clear())
    for (const client of site.clients.values()) client.stop()
    site.clients.clear()
  }

  close(): void {
    for (const site of this.all()) this.unmount(site)
  }
}
