import { abridge } from '../../../engine/protocol/abridge.ts'
import type { Frame } from '../../../engine/protocol/frame.ts'
import type { Intent } from '../../../engine/protocol/intent.ts'
import type { EventTrace, LogEntry } from '../../../engine/protocol/log.ts'
import type { Outcome } from '../../../engine/protocol/outcome.ts'
import { hideValues } from '../../../engine/protocol/sensitive-options.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import type { Player } from '../../../engine/steps/player.ts'
import type { ScrollRecord } from '../../wire/messages.ts'
import type { PageLink } from '../page-link.ts'
import { openLogBuffer } from './log-buffer.ts'
import { scrollRecordOf } from './scroll-record.ts'

/** How long the inspector gives way to a start, and to the next tick of a wheel. */
const HOLD_MS = { start: 300, wheel: 150 }
const MOST_STATE_VALUES = 3000

/** Tells the page's inspector, in batches, what happens in one run. */
export class InspectorFeed {
  #page: PageLink
  #secrets: string[]
  #log = openLogBuffer()
  #scrolls: ScrollRecord[] = []
  /** The `ui.scroll` events of the intent that is being played. */
  #traces: EventTrace[] | undefined
  #uninspected = new Set<Player>()
  #isClosed = false

  constructor(page: PageLink, secrets: string[]) {
    this.#page = page
    this.#secrets = secrets
    page.backlog.hold(HOLD_MS.start)
  }

  log(surface: Surface, entry: LogEntry): void {
    if (entry.type === 'event' && entry.event === 'ui.scroll') this.#traces?.push(entry)
    this.#log.add(surface, entry)
    this.#sendSoon()
  }

  /** Plays an intent that is made on this frame, and keeps what the Scroll tab says of it. */
  async follow<Result extends Outcome>(intent: Intent, before: Frame, play: () => Promise<Result>): Promise<Result> {
    if (intent.type === 'wheel') this.#page.backlog.hold(HOLD_MS.wheel)
    const scrolls: EventTrace[] = (this.#traces = [])
    const outcome = await play().finally(() => (this.#traces = undefined))
    const record = scrollRecordOf(intent, { before, outcome, scrolls })
    if (record) {
      this.#scrolls.push(record)
      this.#sendSoon()
    }
    return outcome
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
    const [lines, records] = [this.#log.take(), this.#scrolls.splice(0)]
    if (lines.length > 0) this.#page.send({ type: 'log', lines })
    if (records.length > 0) this.#page.send({ type: 'scrolls', records })
    for (const player of this.#uninspected) void this.#sendState(player)
    this.#uninspected.clear()
  }

  async #sendState(player: Player): Promise<void> {
    // A mod that was stopped has no state left, and its fault is on the page already.
    const whole = hideValues(await player.inspect().catch(() => undefined), this.#secrets)
    if (!whole || this.#isClosed) return
    const [state = {}, store = {}] = [whole.state, whole.store].map(
      values => abridge(values, MOST_STATE_VALUES) as Record<string, unknown>,
    )
    const registrations = whole.registrations.map(each => ({ ...each, matcher: abridge(each.matcher) }))
    const inspection = { ...whole, state, store, registrations }
    this.#page.send({ type: 'inspection', surface: player.surface, inspection })
  }

  close(): void {
    this.#isClosed = true
    this.#page.backlog.drop(this.#send)
  }
}
