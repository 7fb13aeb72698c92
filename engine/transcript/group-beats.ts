import type { Beat, BeatBody, BeatOf, Compaction, ModelStep, TurnEnding } from './beat.ts'
import { type Entry, TOKEN_KINDS, type Usage } from './entry.ts'

/** A line that raises nothing can still say when a request went out. */
export type Tick = { kind: 'tick'; at: number; line: number }

/** Bounds what one step or command holds back, whatever the file has in it. */
const MAX_HELD_BEATS = 2000

/** An early line of a reply may hold a partial count. */
const largest = (a: Usage | undefined, b: Usage | undefined): Usage | undefined =>
  a && b ? (Object.fromEntries(TOKEN_KINDS.map(kind => [kind, Math.max(a[kind], b[kind])])) as Usage) : (a ?? b)

/** Groups one loop's entries. A step or a command is held back until its last line has been seen. */
class Grouper {
  ready: Beat[] = []
  #held: Beat[] = []
  #step: { id?: string; step: ModelStep; end: number } | undefined
  #command: BeatOf<'command'> | undefined
  #compaction: Compaction | undefined
  #turn: { unanswered: Set<unknown>; stopReason?: string | null; at: number; line: number } | undefined
  #queued: Entry<'queued-prompt'>[] = []
  #latest: number | undefined

  add(entry: Entry | Tick): void {
    if (entry.kind !== 'tick') this.#place(entry)
    this.#latest = entry.at
    if (this.#held.length > MAX_HELD_BEATS) this.#release()
  }

  finish(): void {
    this.#releaseCompaction()
    this.#endTurn()
  }

  #place(entry: Entry): void {
    // Older versions do not flag the summary, which is the first user line after the boundary.
    if (entry.kind === 'prompt' && this.#compaction && !this.#compaction.summary) {
      this.#compaction.summary = entry
      return
    }
    if (!['summary', 'command', 'note', 'attachment'].includes(entry.kind)) this.#releaseCompaction()
    switch (entry.kind) {
      case 'prompt':
        this.#endTurn()
        return this.#startTurn({ kind: 'turn-start', text: entry.text, origin: entry.origin, entry }, entry)
      case 'queued-prompt':
        return this.#addQueued(entry)
      case 'reply':
        return this.#addReply(entry)
      case 'results':
        for (const { id } of entry.outcomes) this.#turn?.unanswered.delete(id)
        if (this.#turn) Object.assign(this.#turn, { at: entry.at, line: entry.line })
        return this.#push({ kind: 'results', entry }, entry)
      case 'turn-duration':
        return this.#endTurn(undefined, entry)
      case 'interruption':
        return this.#endTurn('aborted', entry)
      case 'api-error':
        return this.#endTurn('error', entry)
      case 'command':
        return this.#addCommand(entry)
      case 'compaction':
        if (entry.metadata.trigger === 'manual') this.#endTurn()
        this.#release()
        this.#compaction = { boundary: entry }
        return
      default:
        if (entry.kind === 'summary' && this.#compaction) this.#compaction.summary = entry
        else if (entry.kind === 'command-output' && this.#command && !this.#command.output) this.#command.output = entry
        else if (entry.message.isMeta && this.#command && this.#command.notes.length < 10)
          this.#command.notes.push(entry)
        else this.#push({ kind: 'note', entry }, entry)
    }
  }

  #push(body: BeatBody, { at, line }: { at: number; line: number }): void {
    const isHolding = this.#step ?? this.#command ?? this.#compaction
    ;(isHolding ? this.#held : this.ready).push({ ...body, at, line })
  }

  #release(): void {
    const last = this.#step?.step.blocks.at(-1)
    if (this.#step && last) {
      this.#held.splice(this.#step.end, 0, { kind: 'step-end', step: this.#step.step, at: last.at, line: last.line })
    }
    this.ready.push(...this.#held)
    this.#held = []
    this.#step = this.#command = undefined
  }

  #releaseCompaction(): void {
    if (!this.#compaction) return
    const { at, line } = this.#compaction.boundary
    this.ready.push({ kind: 'compaction', compaction: this.#compaction, at, line })
    this.#compaction = undefined
    this.#release()
  }

  #startTurn(body: BeatBody, { at, line }: { at: number; line: number }): void {
    this.#release()
    this.#turn = { unanswered: new Set(), at, line }
    this.#push(body, { at, line })
  }

  #endTurn(given?: TurnEnding, entry?: Entry): void {
    this.#release()
    const turn = this.#turn
    this.#turn = undefined
    this.#queued = []
    if (!turn) return entry && this.#push({ kind: 'note', entry }, entry)
    const isCut = turn.unanswered.size > 0 || turn.stopReason === undefined
    const reason = given ?? (turn.stopReason === 'refusal' ? 'refusal' : isCut && !entry ? 'aborted' : 'answer')
    const durationMs = entry?.kind === 'turn-duration' ? entry.durationMs : undefined
    this.#push({ kind: 'turn-end', reason, durationMs, entry }, entry ?? turn)
  }

  /** A prompt typed during a turn may be written twice: as an attachment, and as its removal from the queue. */
  #addQueued(entry: Entry<'queued-prompt'>): void {
    const twin = this.#queued.findIndex(({ text, form }) => text === entry.text && form !== entry.form)
    if (twin >= 0) return void this.#queued.splice(twin, 1)
    this.#queued = [...this.#queued.slice(-100), entry]
    this.#push({ kind: 'queued-prompt', entry }, entry)
  }

  #addReply(entry: Entry<'reply'>): void {
    const sent = { at: Math.min(this.#latest ?? entry.at, entry.at), line: entry.line }
    if (!this.#turn) this.#startTurn({ kind: 'turn-start', text: '', origin: { kind: 'unclassified' } }, sent)
    if (!this.#step || entry.id === undefined || entry.id !== this.#step.id) {
      this.#release()
      const step: ModelStep = { model: entry.model, effort: entry.effort, stopReason: null, blocks: [] }
      this.#step = { id: entry.id, step, end: 0 }
      this.#push({ kind: 'step-start', step }, sent)
    }
    const { step } = this.#step
    step.blocks.push(entry)
    step.usage = largest(step.usage, entry.usage)
    step.stopReason = entry.stopReason ?? step.stopReason
    this.#push({ kind: 'block', entry }, entry)
    this.#step.end = this.#held.length
    for (const block of entry.message.content) if (block.type === 'tool_use') this.#turn?.unanswered.add(block.id)
    if (this.#turn) Object.assign(this.#turn, { stopReason: step.stopReason, at: entry.at, line: entry.line })
  }

  /** `/compact` writes its own lines after those of the compaction that it ran. */
  #addCommand(entry: Entry<'command'>): void {
    const compaction = entry.command === 'compact' ? this.#compaction : undefined
    if (compaction) this.#compaction = undefined
    this.#releaseCompaction()
    const isMidTurn = this.#turn?.stopReason === 'tool_use' || (this.#turn?.unanswered.size ?? 0) > 0
    if (isMidTurn) this.#release()
    else this.#endTurn()
    this.#command = { kind: 'command', entry, notes: [], compaction, at: entry.at, line: entry.line }
    this.#held.push(this.#command)
  }
}

export function* groupBeats(entries: Iterable<Entry | Tick>): Generator<Beat> {
  const grouper = new Grouper()
  for (const entry of entries) {
    grouper.add(entry)
    if (grouper.ready.length > 0) yield* grouper.ready.splice(0)
  }
  grouper.finish()
  yield* grouper.ready
}
