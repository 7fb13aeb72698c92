import { basename, dirname } from 'node:path'
import { isDeepStrictEqual } from 'node:util'
import type { Host } from '../../../engine/host/host-contract.ts'
import { startHost } from '../../../engine/host/start-host.ts'
import { BASELINE_FILE } from '../../../engine/loader/baseline-store.ts'
import { loadMod } from '../../../engine/loader/load-mod.ts'
import type { LoadedMod } from '../../../engine/loader/loaded-mod.ts'
import { isInside } from '../../../engine/loader/resolve-import.ts'
import type { Measure } from '../../../engine/protocol/metrics.ts'
import { type LoadedStory, SAMPLE_TRANSCRIPT } from '../../../engine/protocol/story.ts'
import { loadDefaultStory, loadStories } from '../../../engine/stories/load-stories.ts'
import { isSource, isWatched, type Watcher, watchSaves } from '../../headless/watch-saves.ts'
import { ModProcess } from './mod-process.ts'

export type Reading = { mod: LoadedMod; stories: LoadedStory[] }

export type OpenModOptions = {
  folder: string
  measure: Measure
  /** No story is asked for by name, so the default one can be shown before the rest have been found. */
  wantsDefault: boolean
  /** A file has changed that any of the mod's stories may depend on. */
  onSave(): void
  /** `isNewCode` is false when only the list of stories has changed. */
  onRead(isNewCode: boolean): void
  /** The mod's process is about to be ended, because it does not answer. */
  onStuck(): void
  onError(error: unknown): void
}

/** Finding stories runs the mod several times, so after a save it waits until the page has been repainted. */
const RESTORY_MS = 400
/** A mod that walks a whole project must not use up the system's watches. */
const MOST_DATA_FILES = 500

/** The mod that a page shows: read now, and again after each save. */
export class OpenMod {
  readonly folder: string
  readonly process: ModProcess
  reading: Reading | undefined
  hasFailed = false
  /** By `performance.now()`. What was worked out from the mod's files before this may no longer hold. */
  savedAt = performance.now()
  #options: OpenModOptions
  #watcher: Watcher
  /** The real files that the mod has read, and the folders that it has listed. */
  #data = new Set<string>()
  #timer: NodeJS.Timeout | undefined
  #edition = 0
  /** Finding stories runs every command and test. In its own process, one that hangs does not stop the story on show. */
  #finder: Host | undefined
  #isFinding = false

  constructor(options: OpenModOptions) {
    this.folder = options.folder
    this.#options = options
    this.process = new ModProcess(options.onStuck)
    this.#watcher = watchSaves(options.folder, files => this.#hear(files), { hearsAll: true })
    this.read()
  }

  readonly watchData = (path: string): void => {
    if (this.#data.has(path) || this.#data.size >= MOST_DATA_FILES) return
    this.#data.add(path)
    if (!isWatched(this.folder, path)) this.#watcher.add([path], { isShallow: true })
  }

  #hear(files: string[]): void {
    const saved = files.filter(file => !BASELINE_FILE.test(basename(file)) || this.#data.has(file))
    if (saved.length === 0) return
    this.savedAt = performance.now()
    this.#options.onSave()
    const known = this.reading
    const isUsed = (file: string): boolean =>
      this.#data.has(file) || this.#data.has(dirname(file)) || Boolean(known?.mod.files.includes(file))
    const isOwn = (file: string): boolean => isWatched(this.folder, file)
    const counted = saved.filter(file => isUsed(file) || isSource(file))
    if (counted.length > 0) this.read(counted.every(file => isUsed(file) && !/\.stories\./i.test(file)))
    // Any other file of the mod's may be one that a story names, or the one whose absence stopped it.
    else if (saved.some(isOwn)) this.#reread()
  }

  #reread(): void {
    if (this.hasFailed || !this.reading) this.read()
    else if (this.reading.stories.some(({ origin }) => origin === 'written')) this.#findSoon(this.reading.mod)
  }

  /** With `keepsStories`, they are taken to be unchanged for now. */
  read(keepsStories = false): void {
    const { measure, wantsDefault } = this.#options
    const edition = ++this.#edition
    const known = this.hasFailed || !keepsStories ? undefined : this.reading?.stories
    const isHurried = !this.reading && wantsDefault
    this.#stopFinding()
    const read = async (): Promise<void> => {
      const mod = await loadMod(this.folder)
      if (edition !== this.#edition) return
      const source = async () => ({ host: await this.process.free(), mod, measure })
      const stories =
        known ?? (isHurried ? [await loadDefaultStory(await source())] : await loadStories(await source()))
      if (edition !== this.#edition) return
      if (known || isHurried) this.#findSoon(mod)
      this.#publish({ mod, stories }, true)
    }
    read().catch(error => this.#fail(edition, error))
  }

  #fail(edition: number, error: unknown): void {
    if (edition !== this.#edition) return
    this.hasFailed = true
    this.#options.onError(error)
  }

  #findSoon(mod: LoadedMod): void {
    const edition = this.#edition
    const find = async (): Promise<void> => {
      const areWritten = this.reading?.stories.every(({ origin }) => origin === 'written')
      const host = areWritten ? this.process.host : (this.#finder ??= startHost())
      this.#isFinding = !areWritten
      const stories = await loadStories({ host, mod, measure: this.#options.measure })
      if (edition !== this.#edition) return
      this.#isFinding = false
      if (!isDeepStrictEqual(stories, this.reading?.stories)) this.#publish({ mod, stories }, false)
    }
    clearTimeout(this.#timer)
    this.#timer = setTimeout(() => find().catch(error => this.#fail(edition, error)), RESTORY_MS)
  }

  /** A search that is under way runs the old code, and may never end. */
  #stopFinding(): void {
    clearTimeout(this.#timer)
    if (!this.#isFinding) return
    void this.#finder?.close()
    this.#finder = undefined
    this.#isFinding = false
  }

  #publish(reading: Reading, isNewCode: boolean): void {
    this.reading = reading
    this.hasFailed = false
    const named = reading.stories.flatMap(story => [...(story.with ?? []), story.transcript ?? SAMPLE_TRANSCRIPT])
    this.#watcher.add(named.filter(path => path !== SAMPLE_TRANSCRIPT && !isInside(this.folder, path)))
    this.#watcher.add(reading.mod.files.filter(file => !isWatched(this.folder, file)))
    this.#options.onRead(isNewCode)
  }

  close(): Promise<unknown> {
    this.#edition++
    clearTimeout(this.#timer)
    return Promise.all([this.#watcher.close(), this.#finder?.close(), this.process.close()])
  }
}
