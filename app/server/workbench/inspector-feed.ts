import { abridge } from '../../../engine/protocol/abridge.ts'
import type { Frame } from '../../../engine/protocol/frame.ts'
import type { Intent } from '../../../engine/protocol/intent.ts'
import type { LogEntry } from '../../../engine/protocol/log.ts'
import type { Outcome } from '../../../engine/protocol/outcome.ts'
import { hideValues } from '../../../engine/protocol/sensitive-options.ts'
import { type Surface, SURFACES } from '../../../engine/protocol/surface.ts'
import type { Player } from '../../../engine/steps/player.ts'
import type { PageLink } from '../page-link.ts'
import { openLogBuffer } from './log-buffer.ts'
import { ScrollLog } from './scroll-log.ts'

/** How long the inspector gives way to a start, and to the next tick of a wheel. */
const HOLD_MS = { start: 300, wheel: 150 }
/** For each key, so that one large value hides no other. */
const MOST_STATE_VALUES = 300

/** Tells the page's inspector, in batches, what happens in one run. */
export class InspectorFeed {
  #page: PageLink
  #secrets: string[]
  #log = openLogBuffer()
  #scrolls = new Map(SURFACES.map(surface => [surface, new ScrollLog()]))
  #uninspected = new Set<Player>()
  #isClosed = false

  constructor(page: PageLink, secrets: string[]) {
    this.#page = page
    this.#secrets = secrets
    page.backlog.hold(HOLD_MS.start)
  }

  log(surface: Surface, entry: LogEntry): void {
    if (entry.type === 'event') this.#scrolls.get(surface)?.hear(entry)
    this.#log.add(surface, entry)
    this.#sendSoon()
  }

  /** Plays an intent that is made on this frame, and keeps what the Scroll tab says of it. */
  async follow<Result extends Outcome>(intent: Intent, before: Frame, play: () => Promise<Result>): Promise<Result> {
    if (intent.type === 'wheel') this.#page.backlog.hold(HOLD_MS.wheel)
    const outcome = await play()
    this.#scrolls.get(before.attachedTo ?? before.surface)?.acted(intent, before, outcome)
    this.#sendSoon()
    return outcome
  }

  /** Plays what is no gesture on these players' surfaces: a step, or `ms` of the clock. */
  async followStep<Result>(players: Player[], ms: number | undefined, play: () => Promise<Result>): Promise<Result> {
    const frames = new Map(players.map(player => [player, player.frame()]))
    const result = await play()
    for (const [player, before] of frames) this.#scrolls.get(player.surface)?.stepped(before, player.frame(), ms)
    return result
  }

  replayed(player: Player): void {
    this.#scrolls.get(player.surface)?.forget()
    this.inspect([player])
  }

  /** These players' state may have changed. */
  inspect(players: Player[]): void {
    for (const player of players) this.#uninspected.add(player)
    this.#sendSoon()
  }

  #sendSoon(): void {
    if (!this.#isClosed) this.#page.backlog.add(this.#send)
  }

  readonly #send = (): void => {
    const [lines, records] = [this.#log.take(), [...this.#scrolls.values()].flatMap(log => log.take())]
    if (lines.length > 0) this.#page.send({ type: 'log', lines })
    if (records.length > 0) this.#page.send({ type: 'scrolls', records })
    for (const player of this.#uninspected) void this.#sendState(player)
    this.#uninspected.clear()
  }

  async #sendState(player: Player): Promise<void> {
    // A mod that was stopped has no state left, and its fault is on the page already.
    const whole = hideValues(await player.inspect().catch(() => undefined), this.#secrets)
    if (!whole || this.#isClosed) return
    const [state = {}, store = {}] = [whole.state, whole.store].map(values =>
      Object.fromEntries(Object.entries(values).map(([key, each]) => [key, abridge(each, MOST_STATE_VALUES)])),
    )
    const registrations = whole.registrations.map(each => ({
      ...each,
      matcher: abridge(each.matcher) as typeof each.matcher,
    }))
    const inspection = { ...whole, state, store, registrations }
    this.#page.send({ type: 'inspection', surface: player.surface, inspection })
  }

  close(): void {
    this.#isClosed = true
    this.#page.backlog.drop(this.#send)
  }
}
