import type { Runtime } from '../../host/host-contract.ts'
import type { LoadedMod } from '../../loader/loaded-mod.ts'
import type { Fault } from '../../protocol/fault.ts'
import type { Fields } from '../../protocol/fields.ts'
import type { World } from '../../world/world-contract.ts'
import type { Completion } from './prompt.ts'

/** The one running copy of the session's mods, and the world beneath them. */
export class Mods {
  readonly world: World
  /** What `command.describe` hooks have made of each command. It stands until they invalidate it. */
  readonly descriptions = new Map<string, Promise<Completion | undefined>>()
  #mod: LoadedMod
  readonly #neighbours: LoadedMod[]
  readonly #changedOptions = new Map<string, Fields>()
  #runtime?: Runtime
  #stoppedBy?: Fault
  #isClosed = false

  constructor(world: World, [mod, ...neighbours]: LoadedMod[]) {
    this.#mod = mod!
    this.#neighbours = neighbours
    this.world = world
  }

  get runtime(): Runtime {
    if (!this.#runtime) throw new Error('The mods have not been loaded yet.')
    return this.#runtime
  }

  /** Why their process was ended. */
  get stoppedBy(): Fault | undefined {
    return this.#stoppedBy
  }

  get isClosed(): boolean {
    return this.#isClosed
  }

  /** Nothing more can be asked of them. */
  get areGone(): boolean {
    return this.#isClosed || this.#stoppedBy !== undefined || this.world.hasEnded()
  }

  named(plugin: string | undefined): LoadedMod | undefined {
    return [this.#mod, ...this.#neighbours].find(({ name }) => name === plugin)
  }

  run(runtime: Runtime): void {
    this.#runtime = runtime
    if (this.#isClosed) runtime.close()
  }

  changeOptions(plugin: string, changed: Fields): void {
    this.#changedOptions.set(plugin, { ...this.#changedOptions.get(plugin), ...changed })
  }

  /** A mod that is running with options that have changed since it was loaded. */
  get outdated(): LoadedMod | undefined {
    return this.named([...this.#changedOptions.keys()][0])
  }

  /** Loads a mod afresh, from the same source or a newer. Resolves with the mods that were replaced. */
  async reload(mod = this.#mod): Promise<string[]> {
    const changed = this.#changedOptions.get(mod.name)
    this.#changedOptions.delete(mod.name)
    const replaced = await this.runtime.reload(mod, changed)
    if (mod.name === this.#mod.name) this.#mod = mod
    this.descriptions.clear()
    return replaced
  }

  noteStopped(fault: Fault): void {
    this.#stoppedBy ??= fault
  }

  close(): void {
    if (this.#isClosed) return
    this.#isClosed = true
    this.#runtime?.close()
    this.world.close()
  }
}
