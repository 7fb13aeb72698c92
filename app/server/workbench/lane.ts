import type { Frame } from '../../../engine/protocol/frame.ts'
import type { Intent } from '../../../engine/protocol/intent.ts'
import type { EventTrace, LogEntry } from '../../../engine/protocol/log.ts'
import type { Step } from '../../../engine/protocol/step.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import { openPlayer, type Player } from '../../../engine/steps/player.ts'
import type { Inspection, SessionOptions } from '../../../engine/session/session-contract.ts'
import type { Action } from '../../../engine/steps/recorder.ts'
import type { Grants } from '../../../engine/world/world-contract.ts'

export type LaneOptions = Pick<SessionOptions, 'host' | 'mod' | 'story' | 'surface' | 'theme' | 'measure'> & {
  grants: Grants
  /** Played before anything is shown: the story's own steps, and then the person's. */
  steps: [story: Step[], person: Step[]]
  onLog(entry: LogEntry): void
  onFrame(frame: Frame): void
}

/** What an intent led to, with the frame that it was made on and the way that each `ui.scroll` went. */
export type Acted = { before: Frame; outcome: Action; scrolls: EventTrace[] }

/** Intents of which only the newest matters, when the mod is slower than the mouse. */
const isFleeting = (intent: Intent): boolean =>
  intent.type === 'resize' || (intent.type === 'pointer' && intent.action === 'move')

/** One surface of one run. It takes work at once, and does it in order when the replay is over. */
export class Lane {
  readonly surface: Surface
  /** Resolves with why a step could not be played, if one could not. Rejects when the mod does not start. */
  readonly ready: Promise<string | undefined>
  #options: LaneOptions
  #player: Player | undefined
  #queue: Promise<unknown>
  #waiting: { intent: Intent } | undefined
  #scrolls: EventTrace[] | undefined
  #isLive = false
  #isClosed = false

  constructor(options: LaneOptions) {
    this.surface = options.surface
    this.#options = options
    this.ready = this.#start()
    this.#queue = this.ready.catch(() => {})
  }

  async #start(): Promise<string | undefined> {
    const { steps, onLog, onFrame, ...options } = this.#options
    const grants = { ...options.grants }
    const player = await openPlayer({
      ...options,
      grants,
      isTraced: true,
      onFrame: frame => this.#isLive && onFrame(frame),
      onLog: entry => {
        if (entry.type === 'event' && entry.event === 'ui.scroll') this.#scrolls?.push(entry)
        if (!this.#isClosed) onLog(entry)
      },
    })
    if (this.#isClosed) return void player.close()
    this.#player = player
    const missedOfStory = await this.#playAll(player, steps[0])
    grants.isReplaying = true
    const missed = await this.#playAll(player, steps[1])
    grants.isReplaying = false
    this.#isLive = !this.#isClosed
    if (this.#isLive) onFrame(player.frame())
    return missedOfStory ?? missed
  }

  /** A step that no longer fits the mod is passed over, so that the ones after it still count. */
  async #playAll(player: Player, steps: Step[]): Promise<string | undefined> {
    let missed: string | undefined
    for (const step of steps) {
      if (this.#isClosed) break
      await player.step(step).catch((error: Error) => (missed ??= error.message))
    }
    return missed
  }

  #inTurn<Result>(work: (player: Player) => Promise<Result>): Promise<Result | undefined> {
    const result = this.#queue.then(async () => {
      if (!this.#player || !this.#isLive) return undefined
      const value = await work(this.#player)
      if (!this.#isLive) return undefined
      this.#options.onFrame(this.#player.frame())
      return value
    })
    this.#queue = result.catch(() => {})
    return result.catch(error => (this.#isClosed ? undefined : Promise.reject(error)))
  }

  async act(intent: Intent): Promise<Acted | undefined> {
    if (isFleeting(intent) && this.#waiting?.intent.type === intent.type) {
      this.#waiting.intent = intent
      return undefined
    }
    const slot = { intent }
    this.#waiting = isFleeting(intent) ? slot : undefined
    return this.#inTurn(async player => {
      if (this.#waiting === slot) this.#waiting = undefined
      const before = player.frame()
      const scrolls: EventTrace[] = (this.#scrolls = [])
      const outcome = await player.act(slot.intent, { isLinked: true }).finally(() => (this.#scrolls = undefined))
      return { before, outcome, scrolls }
    })
  }

  /** Resolves with why a step could not be played, if one could not. */
  play(steps: Step[]): Promise<string | undefined> {
    this.#waiting = undefined
    return this.#inTurn(player => this.#playAll(player, steps))
  }

  /** Lets time pass, and says whether that drew anything anew. */
  async tick(advance: number): Promise<boolean | undefined> {
    return this.#inTurn(async player => player.frame() !== (await player.step({ advance })).frame)
  }

  frame(): Frame | undefined {
    return this.#isLive ? this.#player?.frame() : undefined
  }

  inspect(): Promise<Inspection | undefined> {
    return this.#inTurn(player => player.inspect())
  }

  close(): void {
    this.#isClosed = true
    this.#isLive = false
    this.#player?.close()
    this.#player = undefined
  }
}
