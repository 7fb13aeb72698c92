import type { Host } from '../../../engine/host/host-contract.ts'
import type { LoadedMod } from '../../../engine/loader/loaded-mod.ts'
import { abridge } from '../../../engine/protocol/abridge.ts'
import type { Intent } from '../../../engine/protocol/intent.ts'
import { playsOn, type Step } from '../../../engine/protocol/step.ts'
import type { LoadedStory } from '../../../engine/protocol/story.ts'
import { type Surface, SURFACES, type Theme } from '../../../engine/protocol/surface.ts'
import type { Grants } from '../../../engine/world/world-contract.ts'
import type { Move, ScrollRecord } from '../../wire/messages.ts'
import type { PageLink } from '../page-link.ts'
import type { Project } from '../project.ts'
import { openJournal } from './journal.ts'
import { Lane } from './lane.ts'
import { scrollRecordOf } from './scroll-record.ts'
import { stepsOn } from './trail.ts'

export type RunOptions = {
  host: Host
  mod: LoadedMod
  story: LoadedStory
  theme: Theme
  grants: Grants
  /** What is played before anything shows: the story's steps, and then the person's moves. */
  played: [story: Move[], person: Move[]]
  page: PageLink
  onLog: Project['onLog']
}

/** How long the backlog gives way to a start, and to the next tick of a wheel. */
const HOLD_MS = { start: 300, wheel: 150 }
const MOST_STATE_VALUES = 3000

/** One start of a mod, on all four surfaces. A save ends it and starts another. */
export class Run {
  readonly lanes: Lane[]
  /** Rejects when the mod does not start. */
  readonly ready: Promise<unknown>
  #page: PageLink
  #journal = openJournal()
  #scrolls: ScrollRecord[] = []
  #uninspected = new Set<Lane>()
  #elapsed = 0
  #isClosed = false

  constructor({ played, page, onLog, ...options }: RunOptions) {
    this.#page = page
    page.backlog.hold(HOLD_MS.start)
    this.lanes = SURFACES.map(
      surface =>
        new Lane({
          ...options,
          surface,
          measure: page.measure,
          steps: [stepsOn(surface, played[0]), stepsOn(surface, played[1])],
          onFrame: page.show,
          onLog: entry => {
            // The replay is the same on each surface, and its warnings are printed once.
            onLog(
              entry.type === 'debug' && entry.category !== 'replay'
                ? { ...entry, text: `${surface}: ${entry.text}` }
                : entry,
            )
            this.#journal.add(surface, entry)
            this.#catchUpSoon()
          },
        }),
    )
    this.ready = Promise.all(this.lanes.map(async lane => this.#report(lane, await lane.ready)))
  }

  lane(surface: Surface): Lane | undefined {
    return this.lanes.find(lane => lane.surface === surface)
  }

  #report(lane: Lane, missed: string | undefined): void {
    if (!this.#isClosed) this.#page.send({ type: 'missed', surface: lane.surface, text: missed })
    this.#inspectSoon(lane)
  }

  #inspectSoon(lane: Lane): void {
    this.#uninspected.add(lane)
    this.#catchUpSoon()
  }

  #catchUpSoon(): void {
    if (!this.#isClosed) this.#page.backlog.add(this.#catchUp)
  }

  /** Tells the inspector what has happened since the last time. */
  readonly #catchUp = (): void => {
    if (this.#isClosed) return
    const [lines, records] = [this.#journal.take(), this.#scrolls.splice(0)]
    if (lines.length > 0) this.#page.send({ type: 'log', lines })
    if (records.length > 0) this.#page.send({ type: 'scrolls', records })
    for (const lane of this.#uninspected) void this.#inspect(lane)
    this.#uninspected.clear()
  }

  async #inspect(lane: Lane): Promise<void> {
    // A mod that was stopped has no state left, and its fault is on the page already.
    const whole = await lane.inspect().catch(() => undefined)
    if (!whole) return
    const [state, store] = [whole.state, whole.store].map(
      values => abridge(values, MOST_STATE_VALUES) as Record<string, unknown>,
    )
    const registrations = whole.registrations.map(registration => ({
      ...registration,
      matcher: abridge(registration.matcher),
    }))
    this.#page.send({
      type: 'inspection',
      surface: lane.surface,
      inspection: { ...whole, state: state ?? {}, store: store ?? {}, registrations },
    })
  }

  /** Resolves with the move that would do the same again, unless nothing lasting was done. */
  async act(surface: Surface, intent: Intent, isLinked: boolean): Promise<Move | undefined> {
    if (intent.type === 'wheel') this.#page.backlog.hold(HOLD_MS.wheel)
    const actor = this.lane(surface)
    const acted = await actor?.act(intent)
    if (!actor || !acted) return undefined
    const record = scrollRecordOf(intent, acted)
    if (record) this.#scrolls.push(record)
    if (record || acted.outcome.frame !== acted.before || acted.outcome.events.length > 0) this.#inspectSoon(actor)

    const stepsFor = (where: Surface): Step[] =>
      acted.outcome.steps.filter(step => playsOn(step, where)).map(step => ({ ...step, on: undefined }))
    const steps = stepsFor(surface).filter(step => !('resize' in step))
    const echo = isLinked ? stepsFor(surface === 'terminal' ? 'desktop' : 'terminal') : []
    if (echo.length === 0) return steps.length > 0 ? { surface, steps } : undefined
    // A control that only this surface draws is no mistake, so an echo that misses goes unreported.
    for (const lane of this.lanes) if (lane !== actor) void lane.play(echo).then(() => this.#inspectSoon(lane))
    return { surface, steps, echo }
  }

  /** Resolves with why the moves could not be played, when no surface could play them. */
  async play(moves: Move[]): Promise<string | undefined> {
    const parts = this.lanes
      .map(lane => ({ lane, steps: stepsOn(lane.surface, moves) }))
      .filter(({ steps }) => steps.length > 0)
    const missed = await Promise.all(parts.map(({ lane, steps }) => lane.play(steps)))
    const isHopeless = missed.every(Boolean)
    parts.forEach(({ lane }, index) => this.#report(lane, isHopeless ? undefined : missed[index]))
    return isHopeless ? missed[0] : undefined
  }

  /** Lets time pass, and says whether any surface drew anew. */
  async tick(ms: number): Promise<boolean> {
    if (this.lanes.some(lane => !lane.frame())) return false
    const hasDrawn = (await Promise.all(this.lanes.map(lane => lane.tick(ms)))).includes(true)
    const second = Math.floor(this.#elapsed / 1000)
    this.#elapsed += ms
    if (hasDrawn || Math.floor(this.#elapsed / 1000) > second) for (const lane of this.lanes) this.#inspectSoon(lane)
    return hasDrawn
  }

  close(): void {
    this.#isClosed = true
    this.#page.backlog.drop(this.#catchUp)
    for (const lane of this.lanes) lane.close()
  }
}
