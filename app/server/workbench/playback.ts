import type { Host } from '../../../engine/host/host-contract.ts'
import type { LoadedMod } from '../../../engine/loader/loaded-mod.ts'
import type { Intent } from '../../../engine/protocol/intent.ts'
import { Problem } from '../../../engine/protocol/problem.ts'
import type { Step } from '../../../engine/protocol/step.ts'
import { type Surface, SURFACES } from '../../../engine/protocol/surface.ts'
import type { Sizes } from '../../wire/setup.ts'
import { type Action, type Timeline, toTimelinePatch } from '../../wire/timeline.ts'
import type { PageLink } from '../page-link.ts'
import { troubleOf } from '../trouble.ts'
import { JobQueue } from './job-queue.ts'
import type { ModProcess } from './mod-process.ts'
import { type Replay, Run, type RunOptions } from './run.ts'
import { actionOf, cut, isHover, lengthOf, stretchOf, withAction } from './timeline.ts'

/** What a story is played with. `lead` comes before its steps, and is no part of the timeline. */
export type Playing = Omit<RunOptions, 'page'> & { lead: Step[] }

export type PlaybackOptions = {
  page: PageLink
  visit: string
  timeline: Timeline
  /** A run is about to start. */
  onStart(): void
  /** A job has ended, which may have set a timer. */
  onJobDone(): void
  /** Its replay is over, or with an error it has failed. */
  onStarted(error?: unknown): void
}

const isPointerMove = (intent: Intent): boolean => intent.type === 'pointer' && intent.action === 'move'

/** One visit to a story: what the person has done in it, and the run that shows the result. */
export class Playback {
  #options: PlaybackOptions
  #timeline: Timeline
  /** The timeline as the page has it. */
  #sent: Timeline
  #playing: Playing | undefined
  #run: Run | undefined
  /** For the latest start that was asked for. */
  #nextHost: Promise<Host> | undefined
  /** Pointer moves at an earlier position. They drop no later step, unless a real action follows them. */
  #loose: Step[] = []
  #jobs = new JobQueue({
    onError: error => this.#options.page.send({ type: 'notice', text: troubleOf(error).message }),
    onDone: () => this.#options.onJobDone(),
  })
  #isClosed = false

  constructor(options: PlaybackOptions) {
    this.#options = options
    this.#timeline = this.#sent = options.timeline
  }

  get run(): Run | undefined {
    return this.#run
  }

  get timeline(): Timeline {
    return this.#timeline
  }

  get #storySteps(): Step[] {
    return this.#playing?.story.steps ?? []
  }

  /** Changes the timeline, and tells the page. It keeps a copy, for a reload and for a server that starts again. */
  setTimeline(timeline: Timeline): void {
    const { page, visit } = this.#options
    if (!this.#isClosed) page.send({ type: 'timeline', visit, patch: toTimelinePatch(timeline, this.#sent) })
    this.#timeline = this.#sent = timeline
  }

  /** Everything that leads to the frames on show. */
  replay(): Replay {
    const [story, person] = stretchOf(this.#timeline, this.#storySteps)
    return [[actionOf(this.#playing?.lead ?? []), ...story], person]
  }

  /** Registers the mod afresh, and plays up to where the person was. `prepare` is asked when the last run has ended. */
  start(process: ModProcess, prepare: (timeline: Timeline) => Playing): void {
    const resting = this.#run?.restingSteps() ?? []
    if (resting.length > 0) this.#remember(actionOf(resting))
    this.stop()
    // Asked now and not in its turn, because a job that is ahead may be waiting for an endless loop.
    const host = (this.#nextHost = process.free())
    this.#jobs.addFirst(() => this.#open(host, prepare), 'start')
  }

  async #open(freed: Promise<Host>, prepare: (timeline: Timeline) => Playing): Promise<void> {
    const host = await freed
    if (this.#isClosed || freed !== this.#nextHost) return
    const { page, onStart, onStarted } = this.#options
    let run: Run | undefined
    try {
      onStart()
      const { lead, story, ...options } = (this.#playing = prepare(this.#timeline))
      this.#loose = []
      this.#run = run = new Run({ ...options, page, story: { ...story, steps: [...lead, ...(story.steps ?? [])] } })
      await run.start(host, this.replay())
      onStarted()
    } catch (error) {
      if (!run?.isClosed) onStarted(error)
    }
  }

  /** Queues work on the run, which by then may be that of a later save. */
  #later(work: (run: Run) => Promise<void>, tag?: string): void {
    this.#jobs.add(async () => {
      const run = this.#run
      if (run?.isLive) await work(run).catch(error => run.isClosed || Promise.reject(error))
    }, tag)
  }

  /** Does the work between two actions. */
  inTurn<Result>(work: (run: Run) => Result | Promise<Result>): Promise<Result> {
    return new Promise((resolve, reject) =>
      this.#jobs.add(async () => {
        const run = this.#run
        if (run?.isLive) await Promise.resolve(run).then(work).then(resolve, reject)
        else reject(new Problem('The mod is not running.', { fix: 'Mend what keeps it from starting.' }))
      }),
    )
  }

  #remember(action: Action): void {
    if (action.steps.length === 0) return
    if (this.#timeline.position !== undefined && action.steps.every(isHover))
      return void this.#loose.push(...action.steps)
    this.#goOn()
    this.setTimeline(withAction(this.#timeline, action))
  }

  /** Drops whatever lies past the timeline's position. */
  #goOn(): void {
    this.#timeline = cut(this.#timeline, this.#storySteps)
    if (this.#loose.length > 0) this.#timeline = withAction(this.#timeline, actionOf(this.#loose.splice(0)))
  }

  /** Makes an earlier position the end, from which the clock can run. */
  resume(): void {
    this.#later(async () => {
      this.#goOn()
      this.setTimeline(this.#timeline)
    })
  }

  act(surface: Surface, intent: Intent, isLinked: boolean): void {
    const tag = isPointerMove(intent) ? `move on ${surface}` : undefined
    this.#later(async run => this.#remember(await run.act(surface, intent, isLinked)), tag)
  }

  step(step: Step): Promise<void> {
    return this.inTurn(async run => this.#remember(actionOf(await run.play(step))))
  }

  /** For a step that no mod hears. It is kept only if it changes this surface's frame. */
  stepIfSeen(step: Step, surface: Surface): Promise<void> {
    return this.inTurn(async run => {
      const before = run.shownFrame(surface)
      const played = await run.play(step)
      if (run.shownFrame(surface) !== before) this.#remember(actionOf(played))
    })
  }

  /** Loads saved code into the running sessions, as Claude Code does. */
  reload(saved: LoadedMod): Promise<void> {
    return this.inTurn(async run => {
      const error = await run.reload(saved).then(
        () => this.#remember(actionOf([{ reload: true }])),
        (thrown: unknown) => thrown,
      )
      if (!run.isClosed) this.#options.onStarted(error)
    })
  }

  /** The running mod is told of its new sizes, as it would be by a real window. `before` is what had been set. */
  resize({ paneColumns, ...window }: Sizes, before: Sizes): void {
    this.#timeline = { ...this.#timeline, startSizes: this.#timeline.startSizes ?? before }
    const step: Step =
      paneColumns === undefined
        ? { resize: window, on: 'terminal' }
        : { resize: { paneColumns }, on: SURFACES.filter(surface => surface !== 'terminal') }
    const tag = `resize ${Object.keys(step.resize).join()}`
    this.#later(async run => this.#remember(actionOf(await run.play(step))), tag)
  }

  get untilNextTimer(): number {
    return this.#timeline.position === undefined ? (this.#run?.untilNextTimer ?? Infinity) : Infinity
  }

  /** Lets time pass, unless the timeline stands at an earlier position. */
  async advance(ms: number): Promise<void> {
    const draws = this.inTurn(async run => {
      if (this.#timeline.position !== undefined) return false
      this.#timeline = { ...this.#timeline, waited: this.#timeline.waited + ms }
      const { hasDrawn, isNewSecond } = await run.advance(ms)
      if (hasDrawn || isNewSecond) this.setTimeline(this.#timeline)
      return hasDrawn
    })
    // Or an animation would send frames faster than a slow page draws them, and the page would fall ever further behind.
    if (await draws.catch(() => false)) await this.#options.page.whenPainted()
  }

  /** Going forward plays on. Going back starts the mod again, which `restart` does. */
  seek(wanted: number, restart: () => void): void {
    this.#jobs.add(async () => {
      const length = lengthOf(this.#timeline, this.#storySteps)
      const from = this.#timeline.position ?? length
      const position = wanted < length ? wanted : undefined
      if (position === this.#timeline.position) return
      this.setTimeline({ ...this.#timeline, position })
      const run = this.#run
      if (wanted < from || this.#loose.length > 0 || !run?.isLive) return (this.stop(), restart())
      const stretch = stretchOf(this.#timeline, this.#storySteps, from)
      await run.replay(stretch).catch(error => run.isClosed || Promise.reject(error))
    }, 'seek')
  }

  /** Ends the run, and leaves its frames on show. */
  stop(): void {
    this.#run?.close()
  }

  close(): void {
    this.#isClosed = true
    this.stop()
  }
}
