import type { LoadedMod } from '../../../engine/loader/loaded-mod.ts'
import type { Frame } from '../../../engine/protocol/frame.ts'
import type { Intent } from '../../../engine/protocol/intent.ts'
import type { LogEntry } from '../../../engine/protocol/log.ts'
import type { Outcome } from '../../../engine/protocol/outcome.ts'
import { hideValues, sensitiveValues } from '../../../engine/protocol/sensitive-options.ts'
import { playsOn, type Step } from '../../../engine/protocol/step.ts'
import { type Surface, SURFACES } from '../../../engine/protocol/surface.ts'
import { playOnOthers } from '../../../engine/steps/linked.ts'
import { openPlayer, type Player, type PlayerOptions } from '../../../engine/steps/player.ts'
import type { Grants } from '../../../engine/world/world-contract.ts'
import type { Action } from '../../wire/timeline.ts'
import type { PageLink } from '../page-link.ts'
import { InspectorFeed } from './inspector-feed.ts'
import { shownFrame } from '../../wire/shown-frame.ts'
import { routeStep } from './route-step.ts'
import { actionOf } from './timeline.ts'

export type RunOptions = Pick<PlayerOptions, 'mod' | 'story' | 'theme'> & {
  grants: Grants
  page: PageLink
  onLog(entry: LogEntry): void
}

/** Steps that were played before: the story's own, and then the person's. */
export type Replay = [story: Action[], person: Action[]]

/** One surface of a run. Each has its own `grants`, because each replays at its own pace. */
type Part = { player: Player; grants: Grants }

/** A replay of the person's steps that takes longer, as one of a long animation does, is shown as it goes. */
const UNSEEN_REPLAY_MS = 700
const CONTROL_EVENTS = ['ui.press', 'ui.select', 'ui.input']

const controlsIn = ({ events }: Outcome): string[] =>
  events.flatMap(({ event, element }) => (CONTROL_EVENTS.includes(event) ? String(element) : []))

const listed = (controls: string[]): string => [...new Set(controls)].map(key => `"${key}"`).join(', ') || 'no control'

/** One start of a mod, with a player for each surface. It takes one call at a time. */
export class Run {
  #options: RunOptions
  #parts = new Map<Surface, Part>()
  /** The surfaces that are replaying, and show no frame yet. */
  #hidden = new Set<Surface>(SURFACES)
  /** For each surface, the first way in which a replay differed from what was done. */
  #differences = new Map<Surface, string>()
  #secrets: string[]
  #feed: InspectorFeed
  #closing = new AbortController()
  #elapsed = 0
  #isStarted = false
  #wasStopped = false

  constructor(options: RunOptions) {
    this.#options = options
    this.#secrets = sensitiveValues(options.mod.manifest['userConfig'], options.story.options)
    this.#feed = new InspectorFeed(options.page, this.#secrets)
  }

  get isClosed(): boolean {
    return this.#closing.signal.aborted
  }

  get isLive(): boolean {
    return this.#isStarted && !this.isClosed
  }

  get #players(): Player[] {
    return [...this.#parts.values()].map(({ player }) => player)
  }

  /** Whether its sessions can take new code. One that was stopped at a limit has no process left. */
  get canReload(): boolean {
    return this.isLive && !this.#wasStopped
  }

  get untilNextTimer(): number {
    return this.isLive ? Math.min(...this.#players.map(player => player.untilNextTimer())) : Infinity
  }

  /** The frame of this surface's own session. */
  readonly frame = (surface: Surface): Frame | undefined =>
    this.isClosed || this.#hidden.has(surface) ? undefined : this.#parts.get(surface)?.player.frame()

  shownFrame(surface: Surface): Frame | undefined {
    return shownFrame(this.frame, surface)
  }

  #show(): void {
    for (const frame of SURFACES.map(surface => this.shownFrame(surface))) if (frame) this.#options.page.show(frame)
  }

  /** Rejects when the mod does not start. */
  async start(host: PlayerOptions['host'], replay: Replay): Promise<void> {
    const { page, onLog: _, ...options } = this.#options
    const started = SURFACES.map(async surface => {
      const grants = { ...options.grants }
      const player = await openPlayer({
        ...options,
        host,
        surface,
        grants,
        isTraced: true,
        measure: page.measure,
        signal: this.#closing.signal,
        onFrame: () => this.#hidden.has(surface) || this.#show(),
        onLog: entry => this.#log(surface, hideValues(entry, this.#secrets), grants),
      })
      this.#parts.set(surface, { player, grants })
      await this.#replayOn({ player, grants }, replay)
    })
    await Promise.all(started)
    this.#isStarted = true
  }

  #log(surface: Surface, entry: LogEntry, { allow, isReplaying }: Grants): void {
    if (this.isClosed) return
    this.#wasStopped ||= entry.type === 'fault' && entry.fault.kind === 'stopped'
    // A transcript is the same on each surface, and its warnings are printed once.
    const isOwn = entry.type === 'debug' && entry.category !== 'replay'
    this.#options.onLog(isOwn ? { ...entry, text: `${surface}: ${entry.text}` } : entry)
    this.#feed.log(surface, entry)
    if (entry.type === 'missing-fixture' && isReplaying && allow.length > 0) {
      const cure = 'Start the story again (↺) to run what is granted.'
      this.#differ(surface, `A replay does nothing real, so ${entry.summary} was not run. ${cure}`)
    }
  }

  #differ(surface: Surface, text: string): void {
    if (!this.#differences.has(surface)) this.#differences.set(surface, text)
  }

  /** A step that no longer fits the mod is passed over, so that the ones after it still count. */
  async #playAgain(player: Player, { steps, words, reached }: Action): Promise<void> {
    const { surface } = player
    const controls: string[] = []
    const own = steps.filter(step => playsOn(step, surface))
    for await (const { outcome, missed } of player.play(own, { missed: 'skip' })) {
      if (missed) this.#differ(surface, `The replay left out “${words}”. ${missed.message}`)
      controls.push(...controlsIn(outcome))
    }
    if (reached?.surface === surface && listed(controls) !== listed(reached.controls))
      this.#differ(
        surface,
        `In the replay, “${words}” reached ${listed(controls)}, and not ${listed(reached.controls)}.`,
      )
  }

  async #replayOn({ player, grants }: Part, [story, person]: Replay): Promise<void> {
    const { page } = this.#options
    const { surface } = player
    this.#hidden.add(surface)
    for (const action of story) await this.#playAgain(player, action)
    grants.isReplaying = true
    const reveal = (): void => void (this.#hidden.delete(surface), this.#show())
    const patience = setTimeout(reveal, UNSEEN_REPLAY_MS)
    try {
      for (const action of person) await this.#playAgain(player, action)
    } finally {
      clearTimeout(patience)
    }
    grants.isReplaying = false
    this.#closing.signal.throwIfAborted()
    reveal()
    page.showDifference(surface, this.#differences.get(surface))
    this.#feed.replayed(player)
  }

  /** Goes on to a later position of the timeline. */
  async replay(replay: Replay): Promise<void> {
    await Promise.all([...this.#parts.values()].map(part => this.#replayOn(part, replay)))
  }

  /** Does what the person did on one surface, and when linked on the others. Resolves with what that was. */
  async act(surface: Surface, intent: Intent, isLinked: boolean): Promise<Action> {
    const before = this.shownFrame(surface)
    const actor = this.#parts.get(before?.attachedTo ?? surface)?.player
    if (!before || !actor) return actionOf([])
    const from = before.attachedTo && surface !== 'terminal' ? surface : undefined
    const done = await this.#feed.follow(intent, before, async () => {
      const outcome = await actor.act(intent, { isLinked, from })
      return { ...outcome, frame: this.shownFrame(surface) ?? before }
    })
    const others = this.#players.filter(each => each !== actor && done.steps.some(step => playsOn(step, each.surface)))
    const linked = this.#feed.followStep(others, undefined, () => playOnOthers(done.steps, actor.surface, others))
    const steps = await linked.catch(error => {
      // A save has ended the run meanwhile, and the next one replays the action everywhere.
      if (this.isClosed) return done.steps
      throw error
    })
    this.#feed.inspect(this.#players.filter(player => steps.some(step => playsOn(step, player.surface))))
    const controls = controlsIn(done)
    const isUnnamed = steps.some(step => playsOn(step, surface) && ('key' in step || 'click' in step || 'up' in step))
    return { ...actionOf(steps), ...(isUnnamed && controls.length > 0 && { reached: { surface, controls } }) }
  }

  #playOn(players: Player[], step: Step): Promise<PromiseSettledResult<Outcome>[]> {
    const ms = 'advance' in step ? step.advance : undefined
    return this.#feed.followStep(players, ms, () => Promise.allSettled(players.map(player => player.step(step))))
  }

  /** Plays a new step. Resolves with it as it was played, and rejects with the reason when it could be nowhere. */
  async play(step: Step): Promise<Step[]> {
    const played: Step[] = []
    for (const each of routeStep(this.frame, step)) played.push(await this.#playWherePossible(each))
    return played
  }

  async #playWherePossible(step: Step): Promise<Step> {
    const players = this.#players.filter(({ surface }) => playsOn(step, surface))
    const results = await this.#playOn(players, step)
    this.#feed.inspect(players)
    const refusal = results.find(result => result.status === 'rejected')
    // After a save, the next run plays the step that this one did not finish.
    if (!refusal || this.isClosed) return step
    const on = players.filter((_, index) => results[index]?.status === 'fulfilled').map(({ surface }) => surface)
    if (on.length === 0) throw refusal.reason
    return { ...step, on }
  }

  /** Puts saved code in place of the running code. Rejects when that does not load, and the old code goes on. */
  async reload(saved: LoadedMod): Promise<void> {
    const reloaded = [...this.#parts.values()].map(async ({ player, grants }) => {
      grants.isReplaying = true
      await player.drive(driver => driver.reload(saved)).finally(() => (grants.isReplaying = false))
      this.#feed.replayed(player)
      this.#options.page.showDifference(player.surface, this.#differences.get(player.surface))
    })
    await Promise.all(reloaded)
  }

  /** Lets time pass. Says whether a surface drew anew, and whether the clock's face has moved on. */
  async advance(advance: number): Promise<{ hasDrawn: boolean; isNewSecond: boolean }> {
    const players = this.#players
    const before = players.map(player => player.frame())
    await this.#playOn(players, { advance })
    const hasDrawn = players.some((player, index) => player.frame() !== before[index])
    const isNewSecond = (this.#elapsed % 1000) + advance >= 1000
    this.#elapsed += advance
    if (hasDrawn || isNewSecond) this.#feed.inspect(players)
    return { hasDrawn, isNewSecond }
  }

  /** The steps that put the pointer where it rests. */
  restingSteps(): Step[] {
    return this.isLive ? this.#players.flatMap(player => player.restingSteps()) : []
  }

  close(): void {
    this.#closing.abort()
    this.#feed.close()
  }
}
