import type { BeatOf, Subagent } from '../../transcript/beat.ts'
import type { ToolOutcome } from '../../transcript/entry.ts'
import { type Fields, fieldsOf } from '../../protocol/fields.ts'
import { asString } from '../../transcript/fields.ts'
import { ENGINE } from '../setting.ts'
import type { PlayedEvent } from '../world-contract.ts'
import { agentField, append, createGate, type Gate, raiseClassic, type Parts } from './parts.ts'
import { applyTaskCall, createFileEffects } from './tool-effects.ts'

export const READ_ONLY_TOOLS = /^(Read|Grep|Glob|ToolSearch|TaskGet|TaskList|WebFetch|WebSearch)$/
const SPAWNING_TOOLS = /^(Agent|Task)$/

type OpenCall = {
  id: string
  tool: string
  input: Fields
  line: number
  agent?: Subagent
  startedAt: number
  gate: Gate<ToolOutcome>
  ended?: Promise<PlayedEvent>
  hasSpawned?: boolean
}

const toolResult = ({ tool }: OpenCall, { text, result = text, isError }: ToolOutcome): Fields => ({
  ref: 1,
  result,
  text,
  ...(isError && { isError }),
  ...(READ_ONLY_TOOLS.test(tool) && { isReadOnly: true }),
})

/** Plays tool calls. Each stays open from its block until its recorded result, so they overlap as they did. */
export class ToolPlayer {
  readonly #parts: Parts
  readonly #open = new Map<string, OpenCall>()
  readonly #batches = new Map<string | undefined, Fields[]>()
  readonly #applyToFiles: ReturnType<typeof createFileEffects>

  constructor(parts: Parts) {
    this.#parts = parts
    this.#applyToFiles = createFileEffects(parts)
  }

  async start(block: Fields, { entry, agent, line }: BeatOf<'block'>): Promise<void> {
    const { raiser, conversation, setting } = this.#parts
    const [id, tool, input] = [asString(block.id) ?? entry.uuid, asString(block.name) ?? '', fieldsOf(block.input)]
    const call: OpenCall = { id, tool, input, line, agent, startedAt: setting.clock.now(), gate: createGate() }
    const running = createGate()
    this.#open.set(id, call)
    if (!agent) conversation.rows.startCall(entry.uuid, id, tool, input)
    await raiser.until(() => {
      const core = (given: Fields) => this.#run(call, given, running.open)
      call.ended = raiser.raise('tool.call', { ...input, tool, tool_use_id: id, ...agentField(agent) }, { core, line })
      return Promise.race([call.ended, running.opened])
    })
  }

  /** What Claude Code does beneath `tool.call`, with the recorded result in place of the tool. */
  async #run(call: OpenCall, given: Fields, onRunning: () => void): Promise<Fields> {
    const { raiser, conversation, setting } = this.#parts
    const { id, tool, agent, line } = call
    const before = (await raiser.raise('classic.PreToolUse', given, { line })).result ?? {}
    if (before.deny !== undefined) return { deny: before.deny }
    const { tool: _tool, tool_use_id: _id, agentId: _agent, ...asked } = given
    const input = before.updatedInput ?? asked
    const named = { tool, tool_use_id: id, ...agentField(agent) }
    const readOnly = READ_ONLY_TOOLS.test(tool) && { isReadOnly: true }
    const { permission } = this.#parts
    const ruled = permission ? 'ask' : (setting.permission ?? 'allow')
    const rules = (): Fields =>
      before.ask === undefined ? { decision: ruled } : { decision: 'ask', reason: before.ask }
    const question = { ...named, input, approver: 'person', ...readOnly }
    const check = await raiser.raise('tool.check', question, { core: rules, line })
    const { decision, reason = 'a hook denied the call' } = check.result ?? {}
    if (decision === 'deny') return { deny: reason }
    const classic = { tool_name: tool, tool_input: input }
    if (decision === 'ask') {
      const request = await raiseClassic(this.#parts, 'PermissionRequest', classic, call)
      const { behavior, message = reason } = request.result?.decision ?? {}
      if (behavior === 'deny') return { deny: message }
      if (behavior !== 'allow') await permission?.opened
    }
    const core = async (): Promise<Fields> => {
      onRunning()
      const ran = { tool, input: call.input, outcome: await call.gate.opened }
      this.#applyToFiles(ran)
      const taskEvent = applyTaskCall(conversation.tasks, ran)
      if (taskEvent) await raiseClassic(this.#parts, ...taskEvent, call)
      return toolResult(call, ran.outcome)
    }
    const result = (await raiser.raise('tool.run', { ...input, ...named }, { core, line })).result ?? {}
    if (result.deny !== undefined) return result
    const after = { ...classic, tool_use_id: id, duration_ms: setting.clock.now() - call.startedAt }
    if (result.isError) await raiseClassic(this.#parts, 'PostToolUseFailure', { ...after, error: result.text }, call)
    else await raiseClassic(this.#parts, 'PostToolUse', { ...after, tool_response: result.result }, call)
    return result
  }

  /** Raises `agent.spawn` inside the call that started this subagent, and adds what that call says of it. */
  async spawn(agent: Subagent, prompt: string): Promise<void> {
    const { raiser, conversation } = this.#parts
    const waiting = [...this.#open.values()].filter(({ tool, hasSpawned }) => SPAWNING_TOOLS.test(tool) && !hasSpawned)
    const call =
      waiting.find(({ id }) => id === agent.toolUseId) ?? waiting.find(({ input }) => input.prompt === prompt)
    const input = call?.input ?? {}
    const [type, description] = [
      agent.type ?? asString(input.subagent_type),
      agent.description ?? asString(input.description),
    ]
    const spawned = conversation.agentFor({ ...agent, type, description })
    if (call) call.hasSpawned = true
    const { model } = conversation.ledger
    const request = {
      tool_use_id: call?.id ?? agent.toolUseId ?? '',
      prompt,
      description: description ?? '',
      subagentType: spawned.type,
      provider: ENGINE,
      parentModel: model,
      ...(call?.agent && { parentAgentId: call.agent.agentId }),
      permissionMode: 'default',
      background: agent.isBackground ?? input.run_in_background === true,
      fork: false,
    }
    const played = await raiser.play('agent.spawn', request, {
      core: () => ({ model, agentId: agent.agentId }),
      line: call?.line,
    })
    const { deny } = played?.result ?? {}
    if (deny !== undefined)
      conversation.diverge('agent.spawn', call?.line ?? 0, `A subagent that ran was refused: ${String(deny)}`)
  }

  async end({ entry, agent }: BeatOf<'results'>): Promise<void> {
    const { raiser } = this.#parts
    const tool = this.#open.get(entry.outcomes[0]?.id ?? '')?.tool
    const batch = this.#batches.get(agent?.agentId) ?? []
    this.#batches.set(agent?.agentId, batch)
    for (const outcome of entry.outcomes) {
      const call = this.#open.get(outcome.id)
      if (!call) continue
      batch.push({ tool_name: call.tool, tool_input: call.input, tool_use_id: call.id, tool_response: outcome.text })
      await this.#finish(call, outcome)
    }
    await raiser.until(() => append(this.#parts, entry, { door: 'tool-result', origin: { kind: 'tool', tool }, agent }))
  }

  /** Raises `PostToolBatch` for the calls of the step that has just been answered. */
  async endBatch({ agent, line }: BeatOf<'step-start'>): Promise<void> {
    const batch = this.#batches.get(agent?.agentId) ?? []
    this.#batches.delete(agent?.agentId)
    if (batch.length === 0) return
    await this.#parts.raiser.until(() =>
      raiseClassic(this.#parts, 'PostToolBatch', { tool_calls: batch }, { agent, line }),
    )
  }

  /** Ends the calls that a turn left without a result. */
  async abandon(agent: Subagent | undefined): Promise<void> {
    this.#batches.delete(agent?.agentId)
    for (const call of [...this.#open.values()].filter(open => open.agent?.agentId === agent?.agentId)) {
      const text = 'The call was interrupted before it had a result.'
      await this.#finish(call, { id: call.id, text, isError: true, isInterrupted: true })
    }
  }

  async #finish(call: OpenCall, outcome: ToolOutcome): Promise<void> {
    const { raiser, conversation } = this.#parts
    this.#open.delete(call.id)
    const played = await raiser.until(async () => {
      call.gate.open(outcome)
      return call.ended
    })
    const { deny, result = outcome.result ?? outcome.text, isError = outcome.isError } = played?.result ?? {}
    const state = {
      isErrored: deny !== undefined || isError === true,
      isInterrupted: outcome.isInterrupted,
      output: deny ?? result,
    }
    if (!call.agent) conversation.rows.endCall(call.id, state)
    const subject = [call.tool, asString(call.input.command ?? call.input.file_path)]
      .filter(Boolean)
      .join(' ')
      .slice(0, 120)
    // A call that was stopped for the same reason when it was recorded never ran.
    const wasStopped = outcome.isInterrupted || (outcome.isError && !!deny && outcome.text.includes(String(deny)))
    if (deny !== undefined && !wasStopped) {
      conversation.diverge('tool.call', call.line, `${subject} really ran, and the mod blocks it: ${String(deny)}`)
    } else if (played && !played.reached && deny === undefined && !call.tool.startsWith('mcp__')) {
      conversation.diverge('tool.call', call.line, `${subject} really ran, and the mod answers in its place.`)
    }
  }
}
