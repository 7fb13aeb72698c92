import type { Drawing, Floor, Host, RenderRequest, RuntimeOptions } from '../../engine/host/host-contract.ts'
import { type Fields, fieldsOf } from '../../engine/protocol/fields.ts'
import type { SiteId } from '../../engine/protocol/frame.ts'
import { withMembers } from '../../engine/host/with-members.ts'

/** A call that leaves the machine, or starts a program on it. `answer` is absent when it failed. */
export type OutsideCall = { event: string; input: Fields; answer?: Fields }
/** A wait on the story's clock that has not ended. `ms` is its whole length. */
export type Wait = { ms: number; due: number }

/** A site's latest drawing. `isAsked` says that the mod has asked for another since. */
export type LastDrawing = { request: RenderRequest; drawing: Drawing; at: number; isAsked: boolean }

const OUTSIDE = /^(process\.(run|spawn|open)|http\.fetch|mcp\.call|model\.(complete|fork))$/
const WAITS = /^clock\.(sleep|after|every)$/

const idOf = ({ component, requestId }: Pick<RenderRequest, 'component' | 'requestId'>): SiteId =>
  `${component}:${requestId}`

/** Sits between one session and its mod, and sees what no frame shows: calls, timers, and why a site was drawn. */
export class Watch {
  readonly host: Host
  readonly calls: OutsideCall[] = []
  readonly waits = new Set<Wait>()
  readonly drawings = new Map<SiteId, LastDrawing>()
  /** Sites that were drawn before `session.start` had finished and again after it, though the mod did not ask. */
  readonly racedStart: { before: LastDrawing; after: LastDrawing }[] = []
  /** While this is set, the mod is told that it is the time. */
  heldTime: number | undefined
  #now = (): number => 0
  #hasStarted = false
  readonly #beforeStart = new WeakSet<LastDrawing>()

  constructor(host: Host) {
    this.host = { ...host, open: options => this.#open(host, options) }
  }

  get now(): number {
    return this.#now()
  }

  async #open(host: Host, options: RuntimeOptions): ReturnType<Host['open']> {
    const { clock, floor, onStale } = options
    this.#now = clock.now
    const runtime = await host.open({
      ...options,
      floor: this.#watchFloor(floor),
      clock: {
        now: () => this.heldTime ?? clock.now(),
        sleep: (ms, signal) => this.#whileWaiting(ms, clock.sleep(ms, signal)),
      },
      onStale: site => {
        if (!site.isClientOnly) this.#ask(this.drawings.get(idOf(site)))
        onStale(site)
      },
    })
    return withMembers(runtime, {
      raise: (event, input, how) => {
        const raised = runtime.raise(event, input, how)
        return event === 'session.start' ? raised.finally(() => (this.#hasStarted = true)) : raised
      },
      render: request => this.#render(request, runtime.render(request)),
    })
  }

  #ask(last: LastDrawing | undefined): void {
    if (last) last.isAsked = true
  }

  async #render(request: RenderRequest, drawn: Promise<Drawing>): Promise<Drawing> {
    const before = this.drawings.get(idOf(request))
    const last = { request, at: this.heldTime ?? this.now, isAsked: false } as LastDrawing
    if (!this.#hasStarted) this.#beforeStart.add(last)
    this.drawings.set(idOf(request), last)
    last.drawing = await drawn
    const hasRaced = before?.drawing && !before.isAsked && this.#beforeStart.has(before) && !this.#beforeStart.has(last)
    if (hasRaced) this.racedStart.push({ before, after: last })
    return last.drawing
  }

  #whileWaiting<Result>(ms: number, ended: Result): Result {
    const wait = { ms: Math.max(1, Math.ceil(ms) || 0), due: this.now + ms }
    const forget = (): void => void this.waits.delete(wait)
    this.waits.add(wait)
    Promise.resolve(ended).then(forget, forget)
    return ended
  }

  #watchFloor(floor: Floor): Floor {
    return call => {
      const { event } = call
      const input = fieldsOf(call.input)
      if (event === 'clock.now' && this.heldTime !== undefined) return { value: this.heldTime }
      if (event === 'ui.invalidate') for (const last of this.drawings.values()) this.#ask(last)
      if (WAITS.test(event)) return this.#whileWaiting(Number(input.ms), floor(call))
      if (!OUTSIDE.test(event)) return floor(call)
      const made: OutsideCall = { event, input }
      this.calls.push(made)
      const answered = floor(call)
      Promise.resolve(answered).then(
        answer => (made.answer = fieldsOf(fieldsOf(answer).value)),
        () => {},
      )
      return answered
    }
  }
}
