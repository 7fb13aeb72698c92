import type { Frame } from '../../../engine/protocol/frame.ts'
import type { Intent } from '../../../engine/protocol/intent.ts'
import type { EventTrace, LogEntry } from '../../../engine/protocol/log.ts'
import type { Outcome } from '../../../engine/protocol/outcome.ts'
import type { Step } from '../../../engine/protocol/story.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import { openSession } from '../../../engine/session/open-session.ts'
import type { Inspection, Session, SessionOptions } from '../../../engine/session/session-contract.ts'
import type { Grants } from '../../../engine/world/world-contract.ts'

export type LaneOptions = Pick<SessionOptions, 'host' | 'mod' | 'story' | 'surface' | 'theme' | 'measure'> & {
  grants: Grants
  /** Played before anything is shown: the story's own steps, and then the person's. */
  steps: [story: Step[], person: Step[]]
  onLog(entry: LogEntry): void
  onFrame(frame: Frame): void
}

/** What an intent led to, with the frame that it was made on and the way that each `ui.scroll` went. */
export type Acted = { before: Frame; outcome: Outcome; scrolls: EventTrace[] }

/** Intents of which only the newest matters, when the mod is slower than the mouse. */
const isFleeting = (intent: Intent): boolean =>
  intent.type === 'resize' || (intent.type === 'pointer' && intent.action === 'move')

/** One surface of one run. It takes work at once, and does it in order when the replay is over. */
export class Lane {
  readonly surface: Surface
  /** Resolves with why a step could not be played, if one could not. Rejects when the mod does not start. */
  readonly ready: Promise<string | undefined>
  #options: LaneOptions
  #session: Session | undefined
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
    const session = await openSession({
      ...options,
      grants,
      isTraced: true,
      onFrame: frame => this.#isLive && onFrame(frame),
      onLog: entry => {
        if (entry.type === 'event' && entry.event === 'ui.scroll') this.#scrolls?.push(entry)
        if (!this.#isClosed) onLog(entry)
      },
    })
    if (this.#isClosed) return void session.close()
    this.#session = session
    const missedOfStory = await this.#playAll(session, steps[0])
    grants.isReplaying = true
    const missed = await this.#playAll(session, steps[1])
    grants.isReplaying = false
    this.#isLive = !this.#isClosed
    if (this.#isLive) onFrame(session.frame())
    return missedOfStory ?? missed
  }

  /** A step that no longer fits the mod is passed over, so that the ones after it still count. */
  async #playAll(session: Session, steps: Step[]): Promise<string | undefined> {
    let missed: string | undefined
    for (const step of steps) {
      if (this.#isClosed) break
      await session.step(step).catch((error: Error) => (missed ??= error.message))
    }
    return missed
  }

  #inTurn<Result>(work: (session: Session) => Promise<Result>): Promise<Result | undefined> {
    const result = this.#queue.then(async () => {
      if (!this.#session || !this.#isLive) return undefined
      const value = await work(this.#session)
      if (!this.#isLive) return undefined
      this.#options.onFrame(this.#session.frame())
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
    return this.#inTurn(async session => {
      if (this.#waiting === slot) this.#waiting = undefined
      const before = session.frame()
      const scrolls: EventTrace[] = (this.#scrolls = [])
      const outcome = await session.act(slot.intent).finally(() => (this.#scrolls = undefined))
      return { before, outcome, scrolls }
    })
  }

  /** Resolves with why a step could not be played, if one could not. */
  play(steps: Step[]): Promise<string | undefined> {
    this.#waiting = undefined
    return this.#inTurn(session => this.#playAll(session, steps))
  }

  /** Lets time pass, and says whether that drew anything anew. */
  async tick(advance: number): Promise<boolean | undefined> {
    return this.#inTurn(async session => session.frame() !== (await session.step({ advance })).frame)
  }

  frame(): Frame | undefined {
    return this.#isLive ? this.#session?.frame() : undefined
  }

  inspect(): Promise<Inspection | undefined> {
    return this.#inTurn(session => session.inspect())
  }

  close(): void {
    this.#isClosed = true
    this.#isLive = false
    this.#session?.close()
    this.#session = undefined
  }
}
