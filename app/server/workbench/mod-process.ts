import { setTimeout as sleep } from 'node:timers/promises'
import type { Host } from '../../../engine/host/host-contract.ts'
import { startHost } from '../../../engine/host/start-host.ts'

/** Starting another process costs about as much, so it does no harm to give up on one that is only slow. */
const PATIENCE_MS = 300

/** The process that the mod on show runs in. */
export class ModProcess {
  host = startHost()
  #booted = this.#ping()
  #onStuck: () => void
  #isClosed = false

  constructor(onStuck: () => void) {
    this.#onStuck = onStuck
  }

  #ping(): Promise<unknown> {
    return this.host.ping().catch(() => {})
  }

  /** A host that can take new work. Old code may hold this one in an endless loop, and the new would get the blame. */
  async free(): Promise<Host> {
    await this.#booted
    const { host } = this
    const answers = await Promise.race([this.#ping().then(() => true), sleep(PATIENCE_MS, false, { ref: false })])
    if (!answers && host === this.host && !this.#isClosed) {
      this.#onStuck()
      void host.close()
      this.host = startHost()
      this.#booted = this.#ping()
    }
    return this.host
  }

  close(): Promise<void> {
    this.#isClosed = true
    return this.host.close()
  }
}
