import type { SiteId } from '../../protocol/frame.ts'
import type { Site } from '../site.ts'
import type { ClientHold } from './pointer.ts'
import type { Sites } from './sites.ts'

/** Who has one surface's keys: a site, a Client that was clicked, or else the prompt. */
export class Focus {
  readonly #sites: Sites
  #siteId?: SiteId
  #client?: ClientHold
  #isChordOpen = false

  constructor(sites: Sites) {
    this.#sites = sites
  }

  get site(): Site | undefined {
    return this.#siteId === undefined ? undefined : this.#sites.get(this.#siteId)
  }

  get client(): ClientHold | undefined {
    return this.#client
  }

  get isAtPrompt(): boolean {
    return this.#siteId === undefined && !this.#client
  }

  get isChordOpen(): boolean {
    return this.#isChordOpen
  }

  isOn(id: SiteId): boolean {
    return this.#siteId === id
  }

  /** The site need not be mounted yet. */
  giveTo(id: SiteId): void {
    if (this.isOn(id)) return
    this.blur()
    this.#siteId = id
  }

  giveToClient(client: ClientHold): void {
    this.blur()
    this.#client = client
  }

  /** Hands the keys back to the prompt. */
  blur(): void {
    const { site } = this
    if (site) site.ring = undefined
    this.#siteId = this.#client = undefined
  }

  /** Follows `ctrl+x`, and says which half of a chord this key is, if either. */
  chordPart(key: string): 'first' | 'second' | undefined {
    const isSecond = this.#isChordOpen
    this.#isChordOpen = !isSecond && key === 'ctrl+x'
    return isSecond ? 'second' : this.#isChordOpen ? 'first' : undefined
  }
}
