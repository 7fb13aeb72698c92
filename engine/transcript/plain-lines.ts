import { createHash } from 'node:crypto'
import { timeOf, type Usage } from './entry.ts'
import { type Fields, fieldsOf } from '../protocol/fields.ts'
import { asString } from './fields.ts'

type Timing = {
  /** Milliseconds since the line before. */
  after?: number
  /** Puts the line in a subagent's loop. */
  agentId?: string
}

/** A call, and unless `isUnanswered` its result: `output` is what the model read, and `result` the tool's own record. */
export type PlainCall = {
  tool: string
  input?: Fields
  output?: string
  result?: unknown
  error?: string
  isUnanswered?: boolean
  /** Lines that ran while the call was open, such as a subagent's. */
  during?: PlainLine[]
}

/** A conversation in short: these, mixed freely with raw transcript lines as objects or as JSON text. */
export type PlainLine =
  | (Timing & ({ user: string; origin?: Fields } | { assistant: string } | { thinking: string } | PlainCall))
  | ({ type: string } & Fields)
  | string

export type PlainContext = {
  /** Makes the minted ids differ from those of the lines played before. */
  seed: string
  startedAt: number
  cwd: string
  model: string
  effort?: string
  /** The tokens that are in the context already. Without it, the lines have no usage. */
  contextTokens?: number
  /** Added for each prompt and result, so that a short script fills the context as real work does. */
  extraTokens?: number
}

const DEFAULT_GAP_MS = 500

export const estimateTokens = (text: string): number => Math.ceil(text.length / 4)

const digest = (seed: string): string => createHash('sha256').update(seed).digest('hex')

/** The same seed always gives the same id. */
export const mintUuid = (seed: string): string =>
  digest(seed).replace(/^(.{8})(.{4}).(.{3}).(.{3})(.{12}).*/, '$1-$2-4$3-8$4-$5')

const isRaw = (line: PlainLine | undefined): line is string | ({ type: string } & Fields) =>
  typeof line === 'string' || (line !== undefined && 'type' in line)

/** Writes plain lines out as Claude Code would have saved them, so that they go through the one reader. */
export function expandLines(plain: PlainLine[], context: PlainContext): string[] {
  const saved: string[] = []
  const loops = new Map<string | undefined, { cached: number; fresh: number; messageId?: string }>()
  let at = context.startedAt

  function write(line: Fields, agentId?: string): void {
    at = timeOf(line) ?? at
    const envelope = { uuid: mintUuid(`${context.seed} ${saved.length}`), timestamp: new Date(at).toISOString() }
    saved.push(JSON.stringify({ ...envelope, cwd: context.cwd, isSidechain: agentId !== undefined, agentId, ...line }))
  }

  function loopOf(agentId: string | undefined) {
    const loop = loops.get(agentId) ?? { cached: agentId ? 8000 : (context.contextTokens ?? 0), fresh: 0 }
    loops.set(agentId, loop)
    return loop
  }

  function writeUser(content: string | Fields[], extra: Fields, agentId: string | undefined): void {
    const loop = loopOf(agentId)
    loop.fresh += estimateTokens(JSON.stringify(content)) + (context.extraTokens ?? 0)
    loop.messageId = undefined
    write({ type: 'user', message: { role: 'user', content }, ...extra }, agentId)
  }

  function writeBlock(block: Fields, stopReason: string | null, agentId: string | undefined): void {
    const loop = loopOf(agentId)
    loop.messageId ??= `msg_${digest(`${context.seed} ${saved.length}`).slice(0, 24)}`
    const output = estimateTokens(JSON.stringify(block)) + 40
    const usage: Usage = {
      input_tokens: 6,
      output_tokens: output,
      cache_read_input_tokens: loop.cached,
      cache_creation_input_tokens: loop.fresh,
    }
    const message = { id: loop.messageId, role: 'assistant', model: context.model, content: [block] }
    const counted = context.contextTokens === undefined ? {} : { usage }
    write(
      { type: 'assistant', effort: context.effort, message: { ...message, stop_reason: stopReason, ...counted } },
      agentId,
    )
    if (stopReason) Object.assign(loop, { cached: loop.cached + loop.fresh, fresh: output, messageId: undefined })
  }

  function writeCall(call: PlainCall, agentId: string | undefined): void {
    const id = `toolu_${digest(`${context.seed} ${saved.length}`).slice(0, 24)}`
    writeBlock({ type: 'tool_use', id, name: call.tool, input: call.input ?? {} }, 'tool_use', agentId)
    writeAll(call.during ?? [])
    if (call.isUnanswered) return
    at += DEFAULT_GAP_MS
    const { output = '', error } = call
    const bashResult = { stdout: output, stderr: '', interrupted: false, isImage: false }
    const result =
      call.result ?? (error === undefined ? (call.tool === 'Bash' ? bashResult : output) : `Error: ${error}`)
    const block = { type: 'tool_result', tool_use_id: id, content: error ?? output, is_error: error !== undefined }
    writeUser([block], { toolUseResult: result }, agentId)
  }

  function writeAll(lines: PlainLine[]): void {
    lines.forEach((line, index) => {
      if (typeof line === 'string') return void saved.push(line.trim())
      if (isRaw(line)) return write(line, asString(line.agentId))
      at += line.after ?? (saved.length === 0 ? 0 : DEFAULT_GAP_MS)
      const next = fieldsOf(lines[index + 1])
      const stopReason = 'tool' in next || 'assistant' in next ? null : 'end_turn'
      if ('user' in line) writeUser(line.user, line.origin ? { origin: line.origin } : {}, line.agentId)
      else if ('assistant' in line) writeBlock({ type: 'text', text: line.assistant }, stopReason, line.agentId)
      else if ('thinking' in line) writeBlock({ type: 'thinking', thinking: line.thinking }, stopReason, line.agentId)
      else writeCall(line, line.agentId)
    })
  }

  writeAll(plain)
  return saved
}
