import { fieldsOf } from '../../../engine/protocol/fields.ts'
import type { Frame } from '../../../engine/protocol/frame.ts'
import type { Intent } from '../../../engine/protocol/intent.ts'
import type { EventTrace } from '../../../engine/protocol/log.ts'
import type { Outcome } from '../../../engine/protocol/outcome.ts'
import type { ScrollRecord } from '../../wire/messages.ts'
import { cellOf, isMeantToScroll, nameGesture, whySilent } from './gesture.ts'
import { movesBetween, unheardMoves } from './moves.ts'

/** What a timer moves within this much of the world's time is put down to the gestures before it. */
const FOLLOWED_MS = 1000
const MOST_FOLLOWED = 30

let nextId = 0

/** What the Scroll tab says of one surface. */
export class ScrollLog {
  #traces: EventTrace[] = []
  #isKeyTaken = false
  /** Gestures whose hook still waits, for the clock say. A trace comes only with the answer. */
  #unanswered: ScrollRecord[] = []
  /** The latest gestures that a hook heard, and how long ago the last of them was. */
  #followed: ScrollRecord[] = []
  #sinceMs = 0
  /** The last change that time alone made. What changed then, such as a spinner, is no gesture's doing. */
  #unprompted: [Frame, Frame] | undefined
  #news = new Set<ScrollRecord>()

  hear(trace: EventTrace): void {
    if (trace.event === 'ui.key') this.#isKeyTaken = !trace.reachedFloor
    if (trace.event !== 'ui.scroll') return
    const waiting = fieldsOf(trace.input.origin).kind === 'person' && this.#unanswered.shift()
    if (waiting) this.#news.add(Object.assign(waiting, { traces: [trace] }))
    else if (this.#traces.length < MOST_FOLLOWED) this.#traces.push(trace)
  }

  #add(gesture: string, before: Frame, after: Frame, more: Partial<ScrollRecord> = {}): ScrollRecord {
    const [traces, moved] = [this.#traces.splice(0), movesBetween(before, after)]
    const record = { id: nextId++, surface: after.surface, gesture, traces, moved, ...more }
    this.#news.add(record)
    return record
  }

  /** The person has done something on this surface. */
  acted(intent: Intent, before: Frame, outcome: Outcome): void {
    const [isRaised, isTaken] = [outcome.events.some(({ event }) => event === 'ui.scroll'), this.#isKeyTaken]
    this.#isKeyTaken = false
    if (!isRaised && !isMeantToScroll(intent)) {
      if (outcome.events.length > 0) this.#followed = []
      return
    }
    const record = this.#add(nameGesture(intent), before, outcome.frame, {
      cell: 'at' in intent ? cellOf(intent.at, before) : undefined,
      silence: isRaised ? undefined : whySilent(intent, before, outcome, isTaken),
      ...(intent.type === 'unheard-scroll' && { moved: unheardMoves(intent, before) }),
    })
    if (isRaised && record.traces.length === 0) this.#unanswered.push(record)
    else if (!record.traces.some(({ hooks }) => hooks.length > 0)) return
    this.#followed = [...this.#followed, record].slice(-MOST_FOLLOWED)
    this.#sinceMs = 0
  }

  /** A step has been played that was no gesture here, and this much time has passed in it. */
  stepped(before: Frame, after: Frame, ms: number | undefined): void {
    if (ms === undefined || this.#sinceMs >= FOLLOWED_MS) this.#followed = []
    this.#sinceMs += ms ?? 0
    if (this.#followed.length > 0) this.#follow(before, after)
    else if (ms !== undefined && before !== after) this.#unprompted = [before, after]
    if (this.#traces.length > 0) this.#add('$.ui.scroll', before, after)
  }

  #follow(before: Frame, after: Frame): void {
    const restless = this.#unprompted ? movesBetween(...this.#unprompted).parts : []
    const { windows, parts: all } = movesBetween(before, after)
    const parts = all.filter(part => !restless.includes(part))
    if (windows.length + parts.length === 0) return
    for (const record of this.#followed.splice(0)) this.#news.add(Object.assign(record, { later: { windows, parts } }))
  }

  /** A replay's scrolls are not listed. */
  forget(): void {
    this.#traces = []
  }

  take(): ScrollRecord[] {
    const news = [...this.#news]
    this.#news.clear()
    return news
  }
}
