import type { Runtime } from '../../host/host-contract.ts'
import type { Fault } from '../../protocol/fault.ts'
import type { World } from '../../world/world-contract.ts'

/** The one running copy of the session's mods, and the world beneath them. */
export class Mods {
  readonly world: World
  #runtime?: Runtime
  #stoppedBy?: Fault
  #isClosed = false

  constructor(world: World) {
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
    return this.#isClosed || this.#stoppedBy !== undefined
  }

  /** Takes the place of the copy that was running. */
  run(runtime: Runtime): void {
    this.#runtime?.close()
    this.#runtime = runtime
    this.#stoppedBy = undefined
    if (this.#isClosed) runtime.close()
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
