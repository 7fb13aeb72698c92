import { startHost } from '../../../engine/host/start-host.ts'
import { loadMod } from '../../../engine/loader/load-mod.ts'
import type { LoadedStory } from '../../../engine/protocol/story.ts'
import { loadStories, writtenStories } from '../../../engine/stories/load-stories.ts'
import type { StoryLabel } from '../../wire/messages.ts'
import type { Setup } from '../../wire/setup.ts'
import type { PageLink } from '../page-link.ts'
import type { Project } from '../project.ts'

/** The page's list of mods, with the stories of those that have been read. */
export class StoryIndex {
  #project: Project
  #page: PageLink
  #stories = new Map<string, StoryLabel[]>()
  #open: string | undefined
  #listing: { close(): Promise<void> } | undefined

  constructor(project: Project, page: PageLink) {
    this.#project = project
    this.#page = page
  }

  #send(): void {
    const { cwd, allow } = this.#project.grants
    const mods = [...this.#project.folders()].map(([id, folder]) => ({
      id,
      folder,
      stories: this.#stories.get(folder),
    }))
    const open = mods.find(({ folder }) => folder === this.#open)?.id
    this.#page.send({
      type: 'index',
      index: { mods: mods.map(({ id, stories }) => ({ id, stories })), open, cwd, allow },
    })
  }

  /** The name and folder of the mod that is named, or else of the first with this written story, or else of the first. */
  async find({ mod = '', story }: Setup): Promise<[id: string, folder: string] | undefined> {
    const mods = [...this.#project.folders()]
    const named = mods.find(([id]) => id === mod)
    if (named || story === undefined || mods.length < 2) return named ?? mods[0]
    const host = startHost()
    try {
      for (const entry of mods) {
        const stories = await loadMod(entry[1])
          .then(loaded => writtenStories({ host, mod: loaded }))
          .catch(() => [])
        if (stories.some(({ name }) => name === story)) return entry
      }
      return mods[0]
    } finally {
      void host.close()
    }
  }

  open(folder: string): void {
    this.#open = folder
    this.#send()
  }

  put(folder: string, stories: LoadedStory[]): void {
    const labels = stories.map(({ name, origin }) => ({ name, origin }))
    if (JSON.stringify(labels) === JSON.stringify(this.#stories.get(folder))) return
    this.#stories.set(folder, labels)
    this.#send()
  }

  /** Reads the other mods in a process of their own, so that one which hangs cannot stop the mod on show. */
  async listAll(): Promise<void> {
    const unread = [...this.#project.folders().values()].filter(
      folder => folder !== this.#open && !this.#stories.has(folder),
    )
    if (this.#listing || unread.length === 0) return
    const host = (this.#listing = startHost())
    for (const folder of unread) {
      const stories = await loadMod(folder)
        .then(mod => (this.#listing ? loadStories({ host, mod, measure: this.#page.measure }) : []))
        .catch(() => [])
      if (!this.#listing) return
      this.put(folder, stories)
    }
    await this.close()
  }

  async close(): Promise<void> {
    const listing = this.#listing
    this.#listing = undefined
    await listing?.close()
  }
}
