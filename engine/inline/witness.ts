import type { Fault } from '../protocol/fault.ts'
import type { EventTrace, HookRun, LogEntry, MissingFixture } from '../protocol/log.ts'
import { asString } from '../transcript/fields.ts'
import type { PlayedEvent } from '../world/world-contract.ts'
import { type Verdict, verdictOf } from './verdict.ts'

/** An event that a test can be about, with what came of it. */
export type Sighting = {
  event: string
  line?: number
  tool?: string
  toolUseId?: string
  /** Its command, path or text. */
  summary: string
  verdict: Verdict
  /** The hooks that ran for it. */
  hooks: HookRun[]
  error?: string
  /** How many notices had been shown when the sighting before it ended. */
  firstNotice: number
}

type Heard = PlayedEvent & { hooks: HookRun[] }

/** The events of a conversation that a mod can stop, each with those that Claude Code raises inside it. */
const SUBJECTS: Record<string, RegExp | undefined> = {
  'tool.call': /^(tool\.(check|run)|classic\.(PreToolUse|PermissionRequest|PostToolUse(Failure)?))$/,
  'prompt.submit': /^classic\.UserPromptSubmit$/,
  'classic.Stop': undefined,
  'classic.SubagentStop': undefined,
  'agent.spawn': undefined,
  'session.compact': undefined,
}
const SUMMARY_CHARACTERS = 80
const KEPT = 10_000

const keyOf = ({ event, input }: PlayedEvent | EventTrace): string => `${event} ${asString(input.tool_use_id)}`

/** Watches one session, and keeps only what a test is judged by, so that a long replay stays small. */
export class Witness {
  readonly sightings: Sighting[] = []
  readonly faults: Fault[] = []
  readonly missing: MissingFixture[] = []
  readonly notices: { kind: 'toast' | 'log'; text: string }[] = []
  /** An event to be judged by itself, besides the usual ones. */
  singledOut: string | undefined
  isListening = true
  readonly #runs = new Map<string, HookRun[]>()
  #inner: Heard[] = []
  #firstNotice = 0

  readonly onLog = (entry: LogEntry): void => {
    if (!this.isListening) return
    if (entry.type === 'fault' && this.faults.length < KEPT) this.faults.push(entry.fault)
    if (entry.type === 'missing-fixture') this.missing.push(entry)
    if (entry.type !== 'event') return
    if (entry.origin === undefined) this.#runs.set(keyOf(entry), entry.hooks)
    const kind = entry.event === 'ui.toast' ? 'toast' : entry.event === 'ui.log' ? 'log' : undefined
    const text = asString(entry.input.text)
    if (kind && text && this.notices.length < KEPT) this.notices.push({ kind, text })
  }

  readonly onPlayed = (played: PlayedEvent): void => {
    if (!this.isListening) return
    const { event, input, line, error } = played
    const heard = { ...played, hooks: this.#runs.get(keyOf(played)) ?? [] }
    this.#runs.delete(keyOf(played))
    if (Object.values(SUBJECTS).some(inside => inside?.test(event))) this.#inner.push(heard)
    if (!Object.hasOwn(SUBJECTS, event) && event !== this.singledOut) return
    const isInside = (each: Heard): boolean =>
      SUBJECTS[event]?.test(each.event) === true &&
      each.line === line &&
      (each.input.tool_use_id ?? input.tool_use_id) === input.tool_use_id
    const inner = this.#inner.filter(isInside)
    this.#inner = this.#inner.filter(each => !isInside(each))
    const summary = asString(input.command ?? input.file_path ?? input.text ?? input.description) ?? ''
    this.sightings.push({
      event,
      line,
      tool: asString(input.tool ?? input.tool_name),
      toolUseId: asString(input.tool_use_id),
      summary: Array.from(summary.slice(0, SUMMARY_CHARACTERS)).join(''),
      verdict: verdictOf(played, inner),
      hooks: [heard, ...inner].flatMap(({ hooks }) => hooks),
      error,
      firstNotice: this.#firstNotice,
    })
    this.#firstNotice = this.notices.length
  }

  /** What was seen so far was set-up. Its faults still count. */
  startAfresh(): void {
    this.sightings.length = 0
    this.#firstNotice = this.notices.length
  }
}
