import { isDeepStrictEqual } from 'node:util'
import type { Fields } from '../../protocol/fields.ts'
import type { WindowState } from '../../protocol/step.ts'
import type { Tree } from '../../protocol/tree.ts'
import type { Failure } from '../chain/chain-types.ts'
import type { RenderRequest, Viewport } from '../host-contract.ts'
import type { ClientInstance } from './client-instance.ts'

export type SiteRequest = Omit<RenderRequest, 'viewport'> & { viewport?: Partial<Viewport> }

export type Drawn = {
  tree: Tree
  /** The hooks that were skipped on the way. */
  failures: Failure[]
  /** The plugins whose hooks drew something of their own. */
  plugins: string[]
  /** The plugins that passed other props on than they were given. */
  rewriters: string[]
  /** For each engine node's `ref`, the props as they reached the bottom. */
  engineProps: Record<number, Fields>
}

/** One instance of a component on one surface, and what is kept between its drawings. */
export class Site {
  request: SiteRequest
  drawn: Drawn = { tree: { type: 'engine', ref: 0 }, failures: [], plugins: [], rewriters: [], engineProps: {} }
  /** The state that the last drawing read. */
  reads = new Set<string>()
  isStale = false
  readonly handles = new HandleSets()
  /** By `plugin/key`. */
  readonly clients = new Map<string, ClientInstance>()
  window: Required<WindowState>

  constructor(request: SiteRequest, window: Required<WindowState>) {
    this.request = request
    this.window = { ...window }
  }

  /** Says whether that changed anything. */
  setWindow(change: WindowState): boolean {
    const window = { ...this.window, ...change }
    if (isDeepStrictEqual(window, this.window)) return false
    this.window = window
    for (const client of this.clients.values()) client.touch()
    return true
  }
}

/** The handles of the last two drawings: a press may be on its way while the next one is drawn. */
export class HandleSets {
  #sets: number[][] = []

  /** Keeps a new drawing's handles, and returns those that have now expired. */
  replace(handles: number[]): number[] {
    this.#sets.push(handles)
    return this.#sets.splice(0, this.#sets.length - 2).flat()
  }

  clear(): number[] {
    return this.#sets.splice(0).flat()
  }
}
