import { type Fields, isFields, parsedJson } from '../protocol/fields.ts'
import { asBlocks, asNumber, asString, tagged, textOf, type Line } from './fields.ts'

export const TOKEN_KINDS = [
  'input_tokens',
  'output_tokens',
  'cache_read_input_tokens',
  'cache_creation_input_tokens',
] as const
export type Usage = Record<(typeof TOKEN_KINDS)[number], number>
export type Origin = { kind: string } & Fields
export type ToolOutcome = { id: string; text: string; isError: boolean; result?: unknown; isInterrupted: boolean }

/** What a line means for a replay. */
export type Meaning =
  | { kind: 'prompt'; text: string; origin: Origin }
  | { kind: 'queued-prompt'; text: string; origin: Origin; form: 'attachment' | 'queue' }
  | { kind: 'reply'; id?: string; model?: string; effort?: unknown; usage?: Usage; stopReason: string | null }
  | { kind: 'results'; outcomes: ToolOutcome[] }
  | { kind: 'command'; command: string; args: string }
  | { kind: 'command-output'; text: string; isError: boolean }
  | { kind: 'compaction'; metadata: Fields }
  | { kind: 'turn-duration'; durationMs?: number }
  | { kind: 'summary' | 'interruption' | 'api-error' | 'note' | 'attachment' | 'notice' }

/** A line as `session.append` gives it. */
export type Message = { type: string; name?: string; role?: 'user' | 'assistant'; isMeta?: true; content: Fields[] }

/** A line that says something, with where and when. */
export type Entry<Kind extends Meaning['kind'] = Meaning['kind']> = (Meaning & { kind: Kind }) & {
  message: Message
  uuid: string
  promptId?: string
  line: number
  at: number
  /** The line as it was saved, for mods that read the file itself. */
  saved: string
}

/** `user` lines that open with one of these tags were not typed as prompts. */
const NOTE_TAGS = /^\s*<(bash-(input|stdout|stderr)|user-memory-input|local-command-caveat)>/
const ORIGIN_KINDS: Fields = { human: 'composer' }

function originOf(line: Line, text: string): Origin {
  const { kind, server, name } = line.origin ?? {}
  if (typeof kind !== 'string')
    return { kind: text.startsWith('<task-notification>') ? 'task-notification' : 'composer' }
  if (kind === 'channel') return { kind, server }
  if (kind === 'plugin') return { kind, name }
  return { kind: asString(ORIGIN_KINDS[kind]) ?? kind }
}

function commandMeaning(text: string): Meaning | undefined {
  if (!/^\s*<(command-(name|message)|local-command-std(out|err))>/.test(text)) return undefined
  const command = tagged(text, 'command-name')
  if (command !== undefined) {
    return { kind: 'command', command: command.replace(/^\//, ''), args: tagged(text, 'command-args') ?? '' }
  }
  const error = tagged(text, 'local-command-stderr')
  return { kind: 'command-output', text: tagged(text, 'local-command-stdout') ?? error ?? '', isError: Boolean(error) }
}

function userMeaning(line: Line, content: Fields[]): Meaning {
  const results = content.filter(block => block.type === 'tool_result')
  if (results.length > 0) {
    const isInterrupted = line.toolDenialKind === 'user-rejected' || line.toolUseResult?.interrupted === true
    const outcomes = results.map(block => ({
      id: asString(block.tool_use_id) ?? '',
      text: textOf(block.content),
      isError: block.is_error === true,
      ...(results.length === 1 && line.toolUseResult !== undefined && { result: line.toolUseResult }),
      isInterrupted,
    }))
    return { kind: 'results', outcomes }
  }
  const text = textOf(content)
  if (line.isCompactSummary === true) return { kind: 'summary' }
  if (line.isMeta === true || NOTE_TAGS.test(text) || content.length === 0) return { kind: 'note' }
  if (text.startsWith('[Request interrupted by user')) return { kind: 'interruption' }
  return commandMeaning(text) ?? { kind: 'prompt', text, origin: originOf(line, text) }
}

function assistantMeaning(line: Line): Meaning {
  const { id, model, usage, stop_reason } = line.message ?? {}
  if (line.isApiErrorMessage === true) return { kind: 'api-error' }
  if (model === '<synthetic>') return { kind: 'note' }
  const counts = TOKEN_KINDS.map(kind => [kind, asNumber(usage?.[kind]) ?? 0])
  return {
    kind: 'reply',
    id: asString(id),
    model: asString(model),
    effort: line.effort,
    usage: isFields(usage) ? (Object.fromEntries(counts) as Usage) : undefined,
    stopReason: asString(stop_reason) ?? null,
  }
}

function systemMeaning(line: Line, content: Fields[]): Meaning {
  if (line.subtype === 'turn_duration') return { kind: 'turn-duration', durationMs: asNumber(line.durationMs) }
  if (line.subtype === 'compact_boundary') return { kind: 'compaction', metadata: line.compactMetadata ?? {} }
  return (line.subtype === 'local_command' && commandMeaning(textOf(content))) || { kind: 'notice' }
}

function queuedPrompt(holder: Line, content: Fields[], form: 'attachment' | 'queue'): [Meaning, Message] {
  const text = textOf(content)
  return [
    { kind: 'queued-prompt', text, origin: originOf(holder, text), form },
    { type: 'user', role: 'user', content },
  ]
}

/** Undefined for a line that raises nothing. */
export function interpret(line: Line): [Meaning, Message] | undefined {
  const isMeta = line.isMeta === true ? { isMeta: true as const } : {}
  switch (line.type) {
    case 'user':
    case 'assistant': {
      const content = asBlocks(line.message?.content)
      const meaning = line.type === 'user' ? userMeaning(line, content) : assistantMeaning(line)
      return [meaning, { type: line.type, role: line.type, ...isMeta, content }]
    }
    case 'system': {
      const content = asBlocks(line.content)
      const role = line.subtype === 'local_command' ? { role: 'user' as const } : {}
      return [systemMeaning(line, content), { type: 'system', name: asString(line.subtype), ...role, content }]
    }
    case 'attachment': {
      const attachment = line.attachment ?? {}
      if (attachment.type === 'queued_command')
        return queuedPrompt(attachment, asBlocks(attachment.prompt), 'attachment')
      return [{ kind: 'attachment' }, { type: 'attachment', name: asString(attachment.type), content: [] }]
    }
    case 'queue-operation':
      return line.operation === 'remove' && line.content
        ? queuedPrompt(line, asBlocks(line.content), 'queue')
        : undefined
    default:
      return undefined
  }
}

const KNOWN_TYPES =
  /^(user|assistant|system|attachment|summary|progress|queue-operation|mode|permission-mode|last-prompt|tag|pr-link|(ai|custom)-title|tools-used|call-started|cost-state|atis-latch|(api-request|file-history|agent)(-.+)?)$/

export const isKnownType = (type: string): boolean => KNOWN_TYPES.test(type)

const ZONELESS = /^\d{4}-\d\d-\d\d[T ][\d:.]+$/

/** A time that was written by hand with no zone is taken as UTC, and not as the machine's own. */
export const timeOf = (line: Line): number | undefined =>
  asNumber(Date.parse((asString(line.timestamp) ?? '').replace(ZONELESS, '$&Z')))

/** Undefined unless the text is a JSON object with a `type`. */
export function parseLine(text: string): (Line & { type: string }) | undefined {
  const line = parsedJson(text)
  return isFields(line) && typeof line.type === 'string' ? (line as Fields & { type: string }) : undefined
}
