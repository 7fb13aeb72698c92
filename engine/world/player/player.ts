import type { Beat } from '../../transcript/beat.ts'
import { textOf } from '../../transcript/fields.ts'
import type { Transcript } from '../../transcript/open-transcript.ts'
import type { Briefing } from '../stub-model/briefing.ts'
import { playCommand, playCompaction } from './command-player.ts'
import { composeRequest } from './compose-request.ts'
import { append, type ReelSource, type Parts } from './parts.ts'
import { TurnPlayer } from './turn-player.ts'

const NOTE_DOORS: Record<string, string> = { attachment: 'attachment', system: 'notice' }

/** A transcript that is part of the way through being played. */
export type Reel = {
  beats: Iterator<Beat>
  /** Added to each line's time. It grows when a story's steps move the clock past the next line. */
  shift: number
  source: ReelSource
  /** Present when the model is the stub, which reads what mods tell it. */
  briefing?: Briefing
}

export const loadReel = (transcript: Transcript, now: number, source: ReelSource): Reel => ({
  beats: transcript.beats(),
  shift: now - (transcript.startedAt ?? 0),
  source,
})

/** Turns beats into the events that a mod would have heard. */
export class Player {
  readonly #parts: Parts
  readonly #turns: TurnPlayer

  constructor(parts: Parts) {
    this.#parts = parts
    this.#turns = new TurnPlayer(parts)
  }

  /** Plays to the end of the main loop's next turn, or of the reel. Says whether a turn ended. */
  async playTurn(reel: Reel, afterBeat?: () => Promise<void> | undefined): Promise<boolean> {
    const { raiser, setting } = this.#parts
    let isFirst = true
    for (let next = reel.beats.next(); !next.done; next = reel.beats.next()) {
      const beat = reel.briefing?.obey(next.value) ?? next.value
      if (isFirst) reel.shift = Math.max(reel.shift, setting.clock.now() - beat.at)
      isFirst = false
      if (beat.kind === 'block') await this.#turns.streamBlock(beat, beat.at + reel.shift)
      await raiser.moveTo(beat.at + reel.shift)
      if (beat.kind !== 'turn-start') await this.#play(beat)
      else if (!(await this.#turns.start(beat, reel.source))) return false
      else if (reel.briefing && !beat.agent) await composeRequest(this.#parts)
      await afterBeat?.()
      if (beat.kind === 'turn-end' && !beat.agent) return true
    }
    return false
  }

  #play(beat: Exclude<Beat, { kind: 'turn-start' }>): Promise<unknown> {
    const parts = this.#parts
    switch (beat.kind) {
      case 'queued-prompt':
        return this.#turns.queue(beat)
      case 'step-start':
        return this.#turns.startStep(beat)
      case 'block':
        return this.#turns.playBlock(beat)
      case 'step-end':
        return this.#turns.endStep(beat)
      case 'results':
        return this.#turns.tools.end(beat)
      case 'turn-end':
        return this.#turns.end(beat)
      case 'command':
        return parts.raiser.until(() => playCommand(parts, beat))
      case 'compaction':
        return parts.raiser.until(() => playCompaction(parts, beat.compaction, beat))
      case 'note': {
        const { type, content } = beat.entry.message
        const door = textOf(content).startsWith('<local-command-') ? 'command' : (NOTE_DOORS[type] ?? 'note')
        return parts.raiser.until(() => append(parts, beat.entry, { door, agent: beat.agent }))
      }
    }
  }
}
