import { isDeepStrictEqual } from 'node:util'
import type { Grants } from '../../../engine/protocol/grants.ts'
import { hideValues, isSensitive, sensitiveValues } from '../../../engine/protocol/sensitive-options.ts'
import type { LoadedStory } from '../../../engine/protocol/story.ts'
import { SURFACES } from '../../../engine/protocol/surface.ts'
import { mergeWorlds } from '../../../engine/protocol/world-fixture.ts'
import { realityOf, startAfresh } from '../../../engine/world/reality.ts'
import type { Trouble } from '../../wire/messages.ts'
import type { Setup, Sizes } from '../../wire/setup.ts'
import { EMPTY_TIMELINE, type Timeline } from '../../wire/timeline.ts'
import type { PageLink, PageMessage } from '../page-link.ts'
import type { Project } from '../project.ts'
import { troubleOf } from '../trouble.ts'
import { answerRequest, type OnShow } from './answer-request.ts'
import { type Applied, applySetup, sizesOf } from './apply-setup.ts'
import { chooseStory } from './choose-story.ts'
import { Unanswered } from './keep-answer.ts'
import { OpenMod, type Reading } from './open-mod.ts'
import { Playback, type Playing } from './playback.ts'
import { RunningClock } from './running-clock.ts'
import { optionTrouble, sceneOf, userConfigOf } from './scene.ts'
import { StoryIndex } from './story-index.ts'
import { withoutResizes, withoutWaits } from './timeline.ts'

/** The story on show as it was read, before the page's settings, and the reading that it is from. */
type Shown = { story: LoadedStory; reading: Reading; mod: OpenMod }

/** One page's mod, story and settings. */
export class Workbench {
  #project: Project
  #page: PageLink
  #index: StoryIndex
  #clock = new RunningClock({
    advance: async ms => this.#playback?.advance(ms),
    untilNextTimer: () => this.#playback?.untilNextTimer ?? Infinity,
  })
  #reloadsInPlace = false
  #unanswered = new Unanswered()
  #visit = ''
  #setup: Setup = {}
  #mod: OpenMod | undefined
  #shown: Shown | undefined
  #playback: Playback | undefined
  #ending = new AbortController()
  #closing: Promise<unknown> | undefined

  constructor(project: Project, page: PageLink) {
    this.#project = project
    this.#page = page
    this.#index = new StoryIndex(project, page)
    page.listen(message => {
      if (!this.#closing)
        this.#receive(message).catch(error => page.send({ type: 'notice', text: troubleOf(error).message }))
    })
  }

  async #receive(message: PageMessage): Promise<void> {
    switch (message.type) {
      case 'open':
        return this.#open(message.visit, message.setup, message.timeline)
      case 'setup':
        return this.#change(message.setup)
      case 'intent':
        return this.#playback?.act(message.surface, message.intent, message.isLinked)
      case 'resize':
        return this.#resize(message.size)
      case 'seek':
        return this.#playback?.seek(message.position, () => this.#start(false))
      case 'resume':
        return this.#playback?.resume()
      case 'drop-waits':
        this.#playback?.setTimeline(withoutWaits(this.#playback.timeline))
        return this.#start(true)
      case 'restart':
        if (this.#shown) startAfresh(this.#grantsFor(this.#shown).recorded)
        this.#beginAgain()
        return this.#start(false)
      case 'switches':
        this.#reloadsInPlace = message.reloadsInPlace
        return this.#clock.setRunning(message.isClockRunning)
      case 'list-stories':
        return this.#index.listAll()
      case 'request':
        return this.#page.send({ type: 'answer', id: message.id, ...(await answerRequest(message, this.#onShow())) })
    }
  }

  #begin(timeline: Timeline): Playback {
    this.#playback?.close()
    return (this.#playback = new Playback({
      page: this.#page,
      visit: this.#visit,
      timeline,
      onStart: () => this.#sendScene(),
      onJobDone: () => this.#clock.reschedule(),
      onStarted: error => this.#started(error),
    }))
  }

  /** Forgets what the person has done. */
  #beginAgain(): void {
    this.#begin(EMPTY_TIMELINE).setTimeline(EMPTY_TIMELINE)
  }

  async #open(visit: string, asked: Setup, timeline: Timeline): Promise<void> {
    this.#visit = visit
    this.#setup = { ...asked, story: asked.story ?? (asked.mod ? undefined : this.#project.story) }
    this.#shown = undefined
    const playback = this.#begin(timeline)
    const [id, folder] = (await this.#index.find(this.#setup)) ?? []
    if (folder === undefined || playback !== this.#playback || this.#closing) return
    if (asked.mod !== undefined && asked.mod !== id) this.#beginAgain()
    if (folder === this.#mod?.folder) return this.#mod.reading ? this.#show(this.#mod, 'story') : this.#mod.read()

    void this.#mod?.close()
    this.#index.open(folder)
    const mod: OpenMod = new OpenMod({
      folder,
      measure: this.#page.measure,
      wantsDefault: this.#setup.story === undefined,
      onSave: () => this.#page.send({ type: 'saved' }),
      onRead: isNewCode => this.#show(mod, isNewCode ? 'code' : 'list'),
      onStuck: () => this.#playback?.stop(),
      onError: error => this.#fail(troubleOf(error, folder)),
    })
    this.#mod = mod
  }

  /** Chooses the story from the mod's latest reading, and starts it unless it is running as it is. */
  #show(mod: OpenMod, news: 'story' | 'code' | 'list'): void {
    const [{ reading }, before] = [mod, this.#shown]
    if (!reading) return
    const [name, earlier] = [this.#setup.story, this.#project.shownFor(mod.folder)]
    const hasActions = Boolean(this.#playback?.timeline.actions.length)
    const actedIn = hasActions && name !== undefined ? earlier.get(name) : undefined
    const shown = before ? { story: before.story, among: before.reading.stories } : actedIn
    const { story, isAnother, notice } = chooseStory(reading.stories, { name, shown, hasActions })
    earlier.set(story.name, { story, among: reading.stories })
    this.#shown = { story, reading, mod }
    this.#setup = { ...this.#setup, story: story.name }
    this.#index.put(mod.folder, reading.stories.includes(story) ? reading.stories : [...reading.stories, story])
    if (notice) this.#page.send({ type: 'notice', text: notice })
    if (isAnother) this.#beginAgain()
    if (news === 'story' || !isDeepStrictEqual(story, before?.story)) this.#start(before !== undefined)
    else if (news === 'code' && this.#reloadsInPlace) void this.#reloadInPlace(this.#shown)
    else if (news === 'code') this.#start(true)
  }

  /** A mod that has hung, been stopped or never started has no session to reload, and is replayed. */
  async #reloadInPlace(shown: Shown): Promise<void> {
    await shown.mod.process.free()
    if (shown !== this.#shown) return
    if (!this.#playback?.run?.canReload) return this.#start(true)
    this.#sendScene(true)
    await this.#playback.reload(shown.reading.mod).catch(() => shown === this.#shown && this.#start(true))
  }

  #change(setup: Setup): void {
    const playback = this.#playback
    if (playback && !isDeepStrictEqual(sizesOf(setup), sizesOf(this.#setup)))
      playback.setTimeline(withoutResizes(playback.timeline))
    this.#setup = { ...setup, story: this.#setup.story }
    this.#start(false)
  }

  #resize(size: Sizes): void {
    this.#playback?.resize(size, sizesOf(this.#setup))
    this.#setup = { ...this.#setup, ...size }
  }

  /** The page sends a sensitive option once, or `null` to unset it. From then on only this process has it. */
  #applied({ story, reading, mod }: Shown, startSizes?: Sizes): Applied {
    const secrets = this.#project.secretsFor(mod.folder)
    for (const [name, value] of Object.entries(this.#setup.options ?? {}))
      if (isSensitive(userConfigOf(reading.mod), name)) secrets.set(name, value)
    const given = Object.entries({ ...this.#setup.options, ...Object.fromEntries(secrets) })
    const set = given.filter(([, value]) => value !== null)
    const options = set.length > 0 ? Object.fromEntries(set) : undefined
    const setup = { ...this.#setup, options, ...(startSizes && sizesOf(startSizes)) }
    const world = this.#playback?.timeline.world
    const played = world ? { ...story, world: mergeWorlds(story.world, world) } : story
    return applySetup(played, setup, this.#project.transcript)
  }

  #sendScene(isInPlace = false): void {
    const shown = this.#shown
    const scene = shown && sceneOf(shown.reading.mod, shown.story, this.#applied(shown))
    if (scene) this.#page.send({ type: 'scene', visit: this.#visit, scene, isInPlace })
  }

  #grantsFor({ mod, story }: Shown): Grants {
    return { ...this.#project.grants, recorded: this.#project.recordedFor(mod.folder, story.name) }
  }

  /** After a save, nothing real is done again. */
  #start(isAfterSave: boolean): void {
    const shown = this.#shown
    if (!shown) return
    const { reading, mod } = shown
    const trouble = optionTrouble(reading.mod, this.#applied(shown).story)
    if (trouble) {
      this.#playback?.stop()
      this.#sendScene()
      return this.#fail(trouble)
    }
    this.#playback?.start(mod.process, ({ startSizes }): Playing => {
      const { story, theme, lead } = this.#applied(shown, startSizes)
      const own = { isReplaying: isAfterSave, onRead: mod.watchData, onUnanswered: this.#unanswered.note }
      const grants = { ...this.#grantsFor(shown), ...own }
      this.#unanswered.clear()
      realityOf(grants).folder?.forgetSeen()
      return { mod: reading.mod, story, theme, lead, grants, onLog: this.#project.onLog }
    })
  }

  #started(error: unknown): void {
    if (error !== undefined) return this.#fail(troubleOf(error, this.#mod?.folder))
    this.#page.send({ type: 'started', hasLoaded: !this.#mod?.hasFailed })
    this.#page.backlog.add(this.#prepareNextRun)
  }

  readonly #prepareNextRun = (): void => this.#mod?.process.host.prepare(SURFACES.length)

  #fail(whole: Trouble): void {
    if (this.#closing) return
    const shown = this.#shown
    const trouble = shown
      ? hideValues(whole, sensitiveValues(userConfigOf(shown.reading.mod), this.#applied(shown).story.options))
      : whole
    this.#project.onTrouble(trouble)
    this.#page.send({ type: 'trouble', trouble })
  }

  #onShow(): OnShow | undefined {
    const [shown, playback] = [this.#shown, this.#playback]
    if (!shown || !playback) return undefined
    return {
      ...shown.reading,
      applied: startSizes => this.#applied(shown, startSizes),
      story: shown.story,
      grants: this.#grantsFor(shown),
      unanswered: this.#unanswered,
      savedAt: shown.mod.savedAt,
      playback,
      page: this.#page,
      project: this.#project,
      signal: this.#ending.signal,
    }
  }

  close(): Promise<unknown> {
    this.#ending.abort()
    this.#clock.setRunning(false)
    this.#playback?.close()
    this.#closing ??= Promise.all([this.#mod?.close(), this.#index.close()])
    return this.#closing
  }
}
