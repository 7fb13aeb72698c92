import type { BeatOf, ModelStep, Subagent } from '../../transcript/beat.ts'
import type { Entry, Origin, Usage } from '../../transcript/entry.ts'
import type { Fields } from '../../protocol/fields.ts'
import { textOf } from '../../transcript/fields.ts'
import { addUsage, NO_USAGE } from '../conversation/ledger.ts'
import { ENGINE } from '../setting.ts'
import type { PlayedEvent } from '../world-contract.ts'
import { chunksOf } from './chunks.ts'
import { announceState } from './lifecycle.ts'
import { agentField, append, createGate, raiseClassic, type ReelSource, type Parts } from './parts.ts'
import { ToolPlayer } from './tool-player.ts'

const DURATION_WORDS = ['Worked', 'Cooked', 'Brewed']
const AGENT_ENDINGS = {
  answer: ['completed', 'completed'],
  refusal: ['failed', 'failed'],
  error: ['failed', 'failed'],
  aborted: ['killed', 'stopped'],
} as const

type OpenStep = {
  index: number
  blocks: number
  sentAt: number
  emit(chunk: Fields): void
  end(): Promise<PlayedEvent>
}
type Turn = {
  id: string
  startedAt: number
  steps: number
  answer: string
  usage?: Usage & { model: string }
  step?: OpenStep
}

const contentOf = ({ blocks }: ModelStep): Fields[] => blocks.flatMap(({ message }) => message.content)

/** Plays the turns of the main loop and of each subagent. */
export class TurnPlayer {
  readonly tools: ToolPlayer
  readonly #parts: Parts
  readonly #turns = new Map<string | undefined, Turn>()

  constructor(parts: Parts) {
    this.#parts = parts
    this.tools = new ToolPlayer(parts)
  }

  /** Gives the reason when a hook dropped the prompt. `accept` runs inside `prompt.submit`, with the text as it arrived. */
  async submit(entry: Entry, input: Fields, accept: (text: string) => Promise<void>): Promise<string | undefined> {
    const { raiser } = this.#parts
    const core = async ({ text, origin, context }: Fields): Promise<Fields> => {
      const { block } = (await raiseClassic(this.#parts, 'UserPromptSubmit', { prompt: text }, entry)).result ?? {}
      if (block !== undefined) return { drop: block }
      await accept(String(text))
      return { text, origin, ...(context !== undefined && { context }) }
    }
    const played = await raiser.play('prompt.submit', { ...input, wait: false }, { core, line: entry.line })
    return played?.result?.drop
  }

  async #appendPrompt(entry: Entry, text: string, origin: Origin, agent?: Subagent): Promise<void> {
    await append(this.#parts, entry, { door: 'prompt', origin, agent })
    if (!agent) this.#parts.conversation.rows.addPrompt(entry, text, origin)
  }

  /** Says whether the turn started. A recorded one does even when its prompt is dropped. */
  async start(beat: BeatOf<'turn-start'>, source: ReelSource): Promise<boolean> {
    const { raiser, conversation, setting } = this.#parts
    const { entry, agent, line } = beat
    const origin = agent ? { kind: 'coordinator' } : beat.origin
    const turn: Turn = { id: conversation.mintId(), startedAt: setting.clock.now(), steps: 0, answer: '' }
    let hasBegun = false
    const begin = async (text: string): Promise<void> => {
      if (hasBegun) return
      hasBegun = true
      if (entry && !agent) await this.#appendPrompt(entry, text, origin)
      await raiser.raise('turn.start', { text, turnId: turn.id, ...agentField(agent) }, { line })
      if (agent) await raiseClassic(this.#parts, 'SubagentStart', {}, beat)
      if (entry && agent) await this.#appendPrompt(entry, text, origin, agent)
    }
    if (agent) {
      if (!conversation.agents.has(agent.agentId)) await this.tools.spawn(agent, beat.text)
      conversation.agentFor(agent).status = 'running'
    } else {
      conversation.turn++
      conversation.promptId = entry?.promptId ?? conversation.mintId()
      await this.#setWorking(true)
    }
    if (entry && !agent && source.kind !== 'submitted') {
      let accept = begin
      const drop = await this.submit(entry, { text: beat.text, origin }, text => accept(text))
      if (!hasBegun && source.kind === 'typed') {
        accept = async text => source.onLate(text)
        conversation.turn--
        if (drop) conversation.rows.add('InfoNotice', entry.uuid, { text: drop, command: null })
        await this.#setWorking(false)
        return false
      }
      if (drop !== undefined)
        conversation.diverge('prompt.submit', line, `The prompt was really sent, and the mod drops it: ${drop}`)
    }
    this.#turns.set(agent?.agentId, turn)
    await raiser.until(() => begin(beat.text))
    return true
  }

  async queue({ entry, agent }: BeatOf<'queued-prompt'>): Promise<void> {
    const { text, origin } = entry
    const turn = this.#turns.get(undefined)
    const accept = (given: string) => this.#appendPrompt(entry, given, origin, agent)
    if (agent) await this.#parts.raiser.until(() => accept(text))
    else await this.submit(entry, { text, origin, ...(turn && { turnId: turn.id }) }, accept)
  }

  async #setWorking(isWorking: boolean): Promise<void> {
    const { conversation, raiser } = this.#parts
    conversation.isWorking = isWorking
    announceState(this.#parts)
    if (raiser.hears('session.state')) await raiser.mods?.rest()
  }

  async startStep(beat: BeatOf<'step-start'>): Promise<void> {
    const { raiser, conversation, setting } = this.#parts
    const { step, agent, line } = beat
    const turn = this.#turns.get(agent?.agentId)
    if (!turn) return
    await this.tools.endBatch(beat)
    const { model = conversation.ledger.model, effort, stopReason } = step
    const named = { turnId: turn.id, index: turn.steps++ }
    const usage = step.usage ? { ...step.usage, model } : null
    const content = contentOf(step)
    const toolUses = content.filter(({ type }) => type === 'tool_use').map(({ name, input }) => ({ name, input }))
    const [reached, streamed] = [createGate<(chunk: unknown) => void>(), createGate()]
    const emit = (chunk: Fields): void => void reached.opened.then(send => send(chunk))
    const core = async (_: Fields, send: (chunk: unknown) => void): Promise<Fields> => {
      reached.open(send)
      await streamed.opened
      if (stopReason !== null) send({ kind: 'stop', stopReason, usage })
      return { ...named, answer: textOf(content, ''), toolUses, stopReason, usage }
    }
    const { messageCount } = conversation.historyOf(agent)
    const input = { ...named, model, ...(effort !== undefined && { effort }), messageCount, ...agentField(agent) }
    await raiser.until(() => {
      const ended = raiser.raise('turn.step', input, { core, line })
      const end = (): Promise<PlayedEvent> => {
        streamed.open()
        return ended
      }
      turn.step = { index: named.index, blocks: 0, sentAt: setting.clock.now(), emit, end }
      return Promise.race([ended, reached.opened])
    })
  }

  /** Streams a block in the time before it was finished, so that a mod which times the reply has something to time. */
  async streamBlock({ entry, agent }: BeatOf<'block'>, finishedAt: number): Promise<void> {
    const { raiser, setting } = this.#parts
    const step = this.#turns.get(agent?.agentId)?.step
    if (!step || !raiser.hears('turn.step')) return
    const chunks = entry.message.content.flatMap(block => chunksOf(block, step.blocks++))
    const from = setting.clock.now()
    for (const [index, chunk] of chunks.entries()) {
      await raiser.moveTo(from + Math.round(((finishedAt - from) * (index + 1)) / chunks.length))
      await raiser.until(async () => step.emit(chunk))
    }
  }

  async playBlock(beat: BeatOf<'block'>): Promise<void> {
    const { raiser, conversation } = this.#parts
    const { entry, agent } = beat
    const { content } = entry.message
    const origin = { kind: 'model', model: entry.model ?? conversation.ledger.model }
    await raiser.until(() => append(this.#parts, entry, { door: 'response', origin, agent }))
    const text = textOf(content)
    if (!agent && text.trim() !== '')
      conversation.rows.add('AssistantMessage', entry.uuid, { text, isFirstOfReply: true })
    for (const block of content) if (block.type === 'tool_use') await this.tools.start(block, beat)
  }

  async endStep({ step, agent }: BeatOf<'step-end'>): Promise<void> {
    const { raiser, conversation } = this.#parts
    const turn = this.#turns.get(agent?.agentId)
    if (!turn?.step) return
    const { model = conversation.ledger.model, usage, effort } = step
    turn.answer = textOf(contentOf(step), '')
    if (usage) {
      turn.usage = { ...addUsage(turn.usage ?? NO_USAGE, usage), model }
      conversation.ledger.charge(usage, model)
      if (agent) conversation.agentFor(agent).count(usage, { at: turn.step.sentAt, model, effort })
      else conversation.ledger.fill(usage, model, turn.step.sentAt)
    }
    await raiser.until(turn.step.end)
  }

  async end(beat: BeatOf<'turn-end'>): Promise<void> {
    const { raiser, conversation, setting } = this.#parts
    const { agent, reason, entry, line } = beat
    const turn = this.#turns.get(agent?.agentId)
    if (!turn) return
    this.#turns.delete(agent?.agentId)
    const { id: turnId, answer, usage } = turn
    const isAborted = reason === 'aborted'
    const durationMs = beat.durationMs ?? setting.clock.now() - turn.startedAt
    if (isAborted && !agent) await raiser.play('session.stop', { isTurnRunning: true, source: 'user', via: 'terminal' })
    await this.tools.abandon(agent)
    await raiser.until(async () => {
      if (entry && entry.kind !== 'turn-duration') await append(this.#parts, entry, { door: 'note', agent })
      await raiseClassic(this.#parts, ...this.#classicEnding(beat, answer), beat)
    })
    const refusal = reason === 'refusal' && { refusal: { category: null, explanation: null } }
    const fields = {
      answer,
      durationMs,
      isAborted,
      turnId,
      ...agentField(agent),
      reason,
      ...refusal,
      ...(usage && { usage }),
    }
    await raiser.play('turn.complete', fields, { line })
    if (agent) return this.#report(agent, beat, answer)
    if (entry?.kind === 'turn-duration') await raiser.until(() => append(this.#parts, entry, { door: 'notice' }))
    if (reason === 'answer') {
      const word = DURATION_WORDS[conversation.turn % DURATION_WORDS.length]
      conversation.rows.add('TurnDuration', entry?.uuid ?? turnId, { word, durationMs, isExpanded: false })
    } else if (entry)
      conversation.rows.add('InfoNotice', entry.uuid, { text: textOf(entry.message.content), command: null })
    const { startedAt: _, ...measured } = conversation.ledger.usage()
    const limits = measured.rateLimits.length > 0 ? ['rateLimits'] : []
    await raiser.play(
      'session.measure',
      { ...measured, changed: ['context', ...limits, 'cost', 'promptCache'] },
      { line },
    )
    await this.#setWorking(false)
  }

  #classicEnding({ agent, reason }: BeatOf<'turn-end'>, answer: string): [string, Fields] {
    const stop = { stop_hook_active: false, last_assistant_message: answer }
    if (agent) {
      const path = this.#parts.setting.transcriptPath.replace(/\.jsonl$/, `/subagents/agent-${agent.agentId}.jsonl`)
      return ['SubagentStop', { ...stop, agent_transcript_path: path }]
    }
    if (reason === 'aborted') return ['Interrupt', { source: 'user', reason: 'stop', via: 'terminal' }]
    return reason === 'error' ? ['StopFailure', { error: 'unknown' }] : ['Stop', stop]
  }

  async #report(known: Subagent, { reason, line }: BeatOf<'turn-end'>, text: string): Promise<void> {
    const agent = this.#parts.conversation.agentFor(known)
    const [listed, status] = AGENT_ENDINGS[reason]
    agent.status = listed
    const report = { agentId: known.agentId, subagentType: agent.type, status, provider: ENGINE, text }
    await this.#parts.raiser.play('agent.report', report, { line })
  }
}
