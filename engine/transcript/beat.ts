import type { Entry, Origin, Usage } from './entry.ts'

/** One request to the model: the lines that share a `message.id`. */
export type ModelStep = {
  model?: string
  effort?: unknown
  usage?: Usage
  stopReason: string | null
  blocks: Entry<'reply'>[]
}

export type Compaction = { boundary: Entry<'compaction'>; summary?: Entry }
export type TurnEnding = 'answer' | 'aborted' | 'refusal' | 'error'

/** What is known of a subagent before it starts. */
export type Subagent = {
  agentId: string
  toolUseId?: string
  type?: string
  description?: string
  isBackground?: boolean
}

export type BeatBody =
  /** `entry` is absent when no prompt started the turn, as after a command that expands to one. */
  | { kind: 'turn-start'; text: string; origin: Origin; entry?: Entry }
  | { kind: 'queued-prompt'; entry: Entry<'queued-prompt'> }
  | { kind: 'step-start'; step: ModelStep }
  | { kind: 'step-end'; step: ModelStep }
  | { kind: 'block'; entry: Entry<'reply'> }
  | { kind: 'results'; entry: Entry<'results'> }
  | { kind: 'turn-end'; reason: TurnEnding; durationMs?: number; entry?: Entry }
  | {
      kind: 'command'
      entry: Entry<'command'>
      output?: Entry<'command-output'>
      notes: Entry[]
      compaction?: Compaction
    }
  | { kind: 'compaction'; compaction: Compaction }
  | { kind: 'note'; entry: Entry }

/** One thing that happened in a conversation. A replay is these, in time order. */
export type Beat = BeatBody & { at: number; line: number; agent?: Subagent }
export type BeatOf<Kind extends Beat['kind']> = Beat & { kind: Kind }
