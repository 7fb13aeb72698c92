import type { SiteId } from '../../protocol/frame.ts'
import { Site, siteId, type SiteRequest } from '../site.ts'

/** The sites that are mounted on one surface. */
export class Sites {
  readonly #mounted = new Map<SiteId, Site>()
  #shown: readonly Site[] = []

  /** With the panes that are behind tabs. */
  get all(): Site[] {
    return [...this.#mounted.values()]
  }

  get shown(): readonly Site[] {
    return this.#shown
  }

  get pane(): Site | undefined {
    return this.#shown.find(({ request }) => request.component === 'Pane')
  }

  /** The band, when it has something to show. */
  get band(): Site | undefined {
    return this.#shown.find(({ request, tree }) => request.component === 'AbovePrompt' && tree)
  }

  get(id: SiteId): Site | undefined {
    return this.#mounted.get(id)
  }

  /** Shows a site for each request, and mounts those that are new. */
  show(requests: SiteRequest[]): readonly Site[] {
    this.#shown = requests.map(request => this.#mounted.get(siteId(request)) ?? new Site(request))
    for (const site of this.#shown) this.#mounted.set(site.id, site)
    return this.#shown
  }

  remove(site: Site): void {
    this.#mounted.delete(site.id)
    this.#shown = this.#shown.filter(each => each !== site)
  }
}
