import { isDeepStrictEqual } from 'node:util'
import { startHost } from '../../../engine/host/start-host.ts'
import { isFields } from '../../../engine/protocol/fields.ts'
import type { LoadedStory } from '../../../engine/protocol/story.ts'
import { SURFACES, type Theme } from '../../../engine/protocol/surface.ts'
import { didYouMean } from '../../../engine/wording/did-you-mean.ts'
import type { Move, Trail } from '../../wire/messages.ts'
import type { Setup } from '../../wire/setup.ts'
import type { PageLink, PageMessage } from '../page-link.ts'
import type { Project } from '../project.ts'
import { troubleOf } from '../trouble.ts'
import { answerRequest, type Desk } from './answer-request.ts'
import { OpenMod, type Reading } from './open-mod.ts'
import { Run } from './run.ts'
import { RunningClock } from './running-clock.ts'
import { Shelf } from './shelf.ts'
import { pacesItself, stageStory } from './stage-story.ts'
import { scriptOf, wheelOf, withMove } from './trail.ts'

/** One page's mod, story and place in it. */
export class Workbench {
  #project: Project
  #page: PageLink
  #shelf: Shelf
  #host = startHost()
  #clock = new RunningClock(async advance => this.#trail.position === undefined && !!(await this.#run?.tick(advance)))
  #setup: Setup = {}
  #trail: Trail = { moves: [] }
  #mod: OpenMod | undefined
  /** The story as it was read, before the page's settings. */
  #story: LoadedStory | undefined
  #run: Run | undefined
  #ending = new AbortController()
  #openings = 0
  #closing: Promise<unknown> | undefined

  constructor(project: Project, page: PageLink) {
    this.#project = project
    this.#page = page
    this.#shelf = new Shelf(project, page)
    page.listen(message => {
      if (!this.#closing)
        this.#receive(message).catch(error => page.send({ type: 'notice', text: troubleOf(error).message }))
    })
  }

  async #receive(message: PageMessage): Promise<void> {
    switch (message.type) {
      case 'open':
        return this.#open(message.setup, message.trail)
      case 'intent':
        return this.#remember(await this.#run?.act(message.surface, message.intent, message.isLinked))
      case 'step': {
        const move = { surface: message.surface, steps: [message.step] }
        const run = this.#run
        const missed = await run?.play([move])
        // A run that has ended meanwhile did not play the step, and the next may be of another story.
        if (!run || run !== this.#run) return undefined
        return missed ? this.#page.send({ type: 'notice', text: missed }) : this.#remember(move)
      }
      case 'resize':
        this.#setup = { ...this.#setup, ...message.size }
        this.#sendScene(false)
        return this.#resize()
      case 'seek':
        return this.#seek(message.position)
      case 'restart':
        if (this.#mod && this.#story) this.#project.recordedFor(this.#mod.folder, this.#story.name).clear()
        this.#setTrail({ moves: [] })
        return this.#start(false)
      case 'clock':
        return this.#clock.setRunning(message.isRunning)
      case 'list-stories':
        return this.#shelf.listAll()
      case 'request':
        return this.#page.send({ type: 'answer', id: message.id, ...(await answerRequest(message, this.#desk())) })
    }
  }

  /** With a trail, the page is opening a story. Without one, it has changed a setting of the story on show. */
  async #open(asked: Setup, trail: Trail | undefined): Promise<void> {
    const setup = { ...asked, story: asked.story ?? (asked.mod ? undefined : this.#project.story) }
    const turn = ++this.#openings
    const folder = (!trail && this.#mod?.folder) || (await this.#shelf.folderOf(setup, this.#host))
    if (folder === undefined || turn !== this.#openings || this.#closing) return
    this.#setup = setup
    if (trail) {
      this.#story = undefined
      this.#setTrail(trail)
    }
    if (folder === this.#mod?.folder) return this.#mod.reading ? this.#start(false) : this.#mod.read()

    void this.#mod?.close()
    this.#run?.close()
    this.#run = this.#story = undefined
    this.#shelf.open(folder)
    this.#mod = new OpenMod({
      folder,
      host: this.#host,
      measure: this.#page.measure,
      wantsDefault: setup.story === undefined,
      onError: error => this.#fail(error),
      onRead: (reading, isNewCode) => {
        this.#shelf.put(folder, reading.stories)
        if (isNewCode || !isDeepStrictEqual(this.#choose(reading), this.#story)) this.#start(this.#run !== undefined)
      },
    })
  }

  #choose({ stories }: Reading): LoadedStory | undefined {
    const wanted = this.#setup.story ?? this.#story?.name
    // Recording a mod's first story ends the search for others, and that must not take away the one on show.
    const found = this.#story?.origin !== 'written' && stories[0]?.origin === 'written' ? this.#story : undefined
    return [...stories, found].find(story => story?.name === wanted) ?? stories[0]
  }

  #staged(): { story: LoadedStory; theme: Theme } | undefined {
    const story = this.#story && stageStory(this.#story, this.#setup, this.#project.transcript)
    return story && { story, theme: this.#setup.theme ?? story.themes?.[0] ?? 'dark' }
  }

  /** The moves up to where the timeline stands, with the time that has passed since the last of them. */
  #played(): Move[] {
    const { position } = this.#trail
    const { waited } = this.#clock
    const wait = position === undefined && waited > 0 ? [{ steps: [{ advance: waited }] }] : []
    return [...scriptOf(this.#story?.steps, this.#trail).slice(0, position), ...wait]
  }

  /** The `turn` step that the page's turn slider adds. It comes first, and is no part of the timeline. */
  #pacing({ steps = [] }: LoadedStory): Move[] {
    return steps.length > (this.#story?.steps?.length ?? 0) ? [{ steps: steps.slice(0, 1) }] : []
  }

  #sendScene(isFresh: boolean): void {
    const [mod, staged] = [this.#mod?.reading?.mod, this.#staged()]
    if (!mod || !staged || !this.#story) return
    const { world: _world, ...story } = { ...staged.story, steps: this.#story.steps }
    const userConfig = isFields(mod.manifest['userConfig']) ? mod.manifest['userConfig'] : {}
    const hasTurns = story.transcript !== undefined && !pacesItself(this.#story)
    this.#page.send({
      type: 'scene',
      scene: { mod: mod.name, root: mod.root, story, theme: staged.theme, userConfig, hasTurns },
      isFresh,
    })
  }

  /** Registers the mod afresh and plays up to where the person was. After a save, nothing real is done again. */
  #start(isAfterSave: boolean): void {
    const reading = this.#mod?.reading
    const before = this.#story
    this.#story = reading && this.#choose(reading)
    if (before && before.name !== this.#story?.name) this.#setTrail({ moves: [] })
    const staged = this.#staged()
    if (!reading || !staged) return
    this.#noteUnknownStory(reading, staged.story)

    const played = this.#played()
    const own = Math.min(this.#story?.steps?.length ?? 0, this.#trail.keptSteps ?? Infinity)
    const recorded = this.#project.recordedFor(reading.mod.root, staged.story.name)
    this.#clock.startWait(this.#clock.waited)
    this.#run?.close()
    this.#sendScene(true)
    const run = new Run({
      ...staged,
      host: this.#host,
      mod: reading.mod,
      grants: { ...this.#project.grants, recorded, isReplaying: isAfterSave },
      played: [[...this.#pacing(staged.story), ...played.slice(0, own)], played.slice(own)],
      page: this.#page,
      onLog: this.#project.onLog,
    })
    this.#run = run
    run.ready.then(
      () => {
        if (this.#run === run && !this.#mod?.hasFailed) this.#page.send({ type: 'trouble' })
        this.#page.backlog.add(this.#prepareNextRun)
      },
      error => this.#run === run && this.#fail(error),
    )
  }

  readonly #prepareNextRun = (): void => this.#host.prepare(SURFACES.length)

  #noteUnknownStory({ stories }: Reading, shown: LoadedStory): void {
    const wanted = this.#setup.story
    if (wanted === undefined || wanted === shown.name) return
    const hint = didYouMean(
      wanted,
      stories.map(({ name }) => name),
    )
    this.#page.send({
      type: 'notice',
      text: `There is no story "${wanted}", so this is "${shown.name}". ${hint ?? ''}`.trim(),
    })
    this.#setup = { ...this.#setup, story: undefined }
  }

  #fail(error: unknown): void {
    if (this.#closing) return
    const trouble = troubleOf(error, this.#mod?.folder)
    this.#project.onTrouble(trouble)
    this.#page.send({ type: 'trouble', trouble })
  }

  async #resize(): Promise<void> {
    const { columns, rows, paneColumns } = this.#setup
    const resized = this.#run?.lanes.map(({ surface }) => {
      const size = surface === 'terminal' ? { columns, rows } : { paneColumns }
      return Object.values(size).some(Boolean) && this.#run?.act(surface, { type: 'resize', ...size }, false)
    })
    await Promise.all(resized ?? [])
  }

  async #seek(wanted: number): Promise<void> {
    const script = scriptOf(this.#story?.steps, this.#trail)
    const from = this.#trail.position ?? script.length
    this.#setTrail({ ...this.#trail, position: wanted < script.length ? wanted : undefined })
    if (wanted < from) return this.#start(false)
    const missed = await this.#run?.play(script.slice(from, wanted))
    if (missed) this.#page.send({ type: 'notice', text: missed })
  }

  #remember(move: Move | undefined): void {
    if (!move) return
    const { waited } = this.#clock
    const steps = this.#story?.steps
    const isOneGesture = wheelOf(move) && wheelOf(this.#trail.moves.at(-1))
    const before =
      waited > 0 && !isOneGesture ? withMove(this.#trail, steps, { steps: [{ advance: waited }] }) : this.#trail
    this.#setTrail(withMove(before, steps, move))
  }

  #setTrail(trail: Trail): void {
    this.#trail = trail
    this.#clock.startWait()
    this.#page.backlog.add(this.#sendTrail)
  }

  readonly #sendTrail = (): void => this.#page.send({ type: 'trail', trail: this.#trail })

  #desk(): Desk | undefined {
    const [reading, staged] = [this.#mod?.reading, this.#staged()]
    if (!reading || !staged || !this.#run) return undefined
    const script = (): Move[] => [...this.#pacing(staged.story), ...this.#played()]
    return {
      ...reading,
      ...staged,
      run: this.#run,
      moves: this.#trail.moves,
      script,
      page: this.#page,
      project: this.#project,
      signal: this.#ending.signal,
    }
  }

  close(): Promise<unknown> {
    this.#ending.abort()
    this.#clock.setRunning(false)
    this.#run?.close()
    this.#closing ??= Promise.all([this.#mod?.close(), this.#shelf.close(), this.#host.close()])
    return this.#closing
  }
}
