import type { Fault } from '../../protocol/fault.ts'
import type { HeardEvent, Outcome, Said } from '../../protocol/outcome.ts'
import type { Deed } from '../session-contract.ts'

const KEPT = { events: 1000, faults: 100, said: 1000 }

/** What has happened since the last outcome, and what the author is told for as long as the session lasts. */
export class Report {
  #events: HeardEvent[] = []
  #faults: Fault[] = []
  #said: Said[] = []
  #silence?: string
  #deeds: Deed[] = []
  readonly #remarks = new Set<string>()
  #redraws = 0

  get remarks(): string[] {
    return [...this.#remarks]
  }

  /** How often the hooks have been asked to draw. */
  get redraws(): number {
    return this.#redraws
  }

  addEvent(event: HeardEvent): void {
    if (this.#events.length < KEPT.events) this.#events.push(event)
  }

  /** Says whether it is news. */
  addFault(fault: Fault): boolean {
    if (this.#faults.length >= KEPT.faults || this.#faults.some(({ message }) => message === fault.message))
      return false
    this.#faults.push(fault)
    return true
  }

  addSaid(said: Said): void {
    if (this.#said.length < KEPT.said) this.#said.push(said)
  }

  /** Why a gesture raised nothing. It is dropped if something is raised after all. */
  explainSilence(why: string): void {
    this.#silence = why
  }

  addDeed(deed: Deed): void {
    this.#deeds.push(deed)
  }

  /** What the person's doing comes to while this work runs. */
  async deedsOf(work: () => Promise<void>): Promise<Deed[]> {
    this.#deeds = []
    await work()
    return this.#deeds.splice(0)
  }

  remark(text: string): void {
    this.#remarks.add(text)
  }

  countRedraw(): void {
    this.#redraws++
  }

  take(): Pick<Outcome, 'events' | 'faults' | 'said' | 'silence'> {
    const [events, faults] = [this.#events.splice(0), this.#faults.splice(0)]
    const silence = this.#silence
    this.#silence = undefined
    return {
      events,
      faults,
      said: this.#said.splice(0),
      ...(silence !== undefined && events.length === 0 && { silence }),
    }
  }
}
