import { isDeepStrictEqual } from 'node:util'
import type { Host } from '../../../engine/host/host-contract.ts'
import { startHost } from '../../../engine/host/start-host.ts'
import { loadMod } from '../../../engine/loader/load-mod.ts'
import type { LoadedMod } from '../../../engine/loader/loaded-mod.ts'
import { isInside } from '../../../engine/loader/resolve-import.ts'
import type { Measure } from '../../../engine/protocol/metrics.ts'
import { type LoadedStory, SAMPLE_TRANSCRIPT } from '../../../engine/protocol/story.ts'
import { loadDefaultStory, loadStories } from '../../../engine/stories/load-stories.ts'
import { isWatched, type Watcher, watchSaves } from '../../headless/watch-saves.ts'

export type Reading = { mod: LoadedMod; stories: LoadedStory[] }

export type OpenModOptions = {
  folder: string
  host: Host
  measure: Measure
  /** No story is asked for by name, so the default one can be shown before the rest have been found. */
  wantsDefault: boolean
  /** `isNewCode` is false when only the list of stories has changed. */
  onRead(reading: Reading, isNewCode: boolean): void
  onError(error: unknown): void
}

/** Finding stories runs the mod several times, so after a save it waits until the page has been repainted. */
const RESTORY_MS = 400

/** The mod that a page shows: read now, and again after each save. */
export class OpenMod {
  readonly folder: string
  reading: Reading | undefined
  hasFailed = false
  #options: OpenModOptions
  #watcher: Watcher
  #timer: NodeJS.Timeout | undefined
  #edition = 0
  #finder: Host | undefined

  constructor(options: OpenModOptions) {
    this.folder = options.folder
    this.#options = options
    this.#watcher = watchSaves(options.folder, files => this.read(files))
    this.read()
  }

  /** With `saved`, and none but the mod's own code among them, the stories are taken to be unchanged for now. */
  read(saved?: string[]): void {
    const { host, measure, wantsDefault } = this.#options
    const edition = ++this.#edition
    const isCurrent = (): boolean => edition === this.#edition
    const known = this.reading
    const isCodeOnly = known && !this.hasFailed && saved?.every(file => known.mod.files.includes(file))
    const fail = (error: unknown): void => {
      if (!isCurrent()) return
      this.hasFailed = true
      this.#options.onError(error)
    }
    const withStories = async (mod: LoadedMod, isNewCode: boolean): Promise<void> => {
      const stories = await loadStories({ host: isNewCode ? host : this.#backgroundHost(), mod, measure })
      const isNews = isNewCode || !isDeepStrictEqual(stories, this.reading?.stories)
      if (isCurrent() && isNews) this.#publish({ mod, stories }, isNewCode)
    }
    clearTimeout(this.#timer)
    loadMod(this.folder)
      .then(async mod => {
        if (!isCurrent()) return undefined
        const isHurried = !known && wantsDefault
        if (!isCodeOnly && !isHurried) return withStories(mod, true)
        const stories = known?.stories ?? [await loadDefaultStory({ host, mod, measure })]
        if (!isCurrent()) return undefined
        this.#timer = setTimeout(() => withStories(mod, false).catch(fail), RESTORY_MS)
        return this.#publish({ mod, stories }, true)
      })
      .catch(fail)
  }

  /** Finding stories runs every command and test. In its own process, one that hangs does not stop the story on show. */
  #backgroundHost(): Host {
    return this.reading?.stories[0]?.origin === 'written' ? this.#options.host : (this.#finder ??= startHost())
  }

  #publish(reading: Reading, isNewCode: boolean): void {
    this.reading = reading
    this.hasFailed = false
    const named = reading.stories.flatMap(story => [...(story.with ?? []), story.transcript ?? SAMPLE_TRANSCRIPT])
    this.#watcher.add(named.filter(path => path !== SAMPLE_TRANSCRIPT && !isInside(this.folder, path)))
    this.#watcher.add(reading.mod.files.filter(file => !isWatched(this.folder, file)))
    this.#options.onRead(reading, isNewCode)
  }

  close(): Promise<unknown> {
    this.#edition++
    clearTimeout(this.#timer)
    return Promise.all([this.#watcher.close(), this.#finder?.close()])
  }
}
