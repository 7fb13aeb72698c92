import { SHIPPED_COMMANDS } from '../../protocol/shipped-commands.ts'
import type { BeatOf, Compaction } from '../../transcript/beat.ts'
import { asFields, asNumber, asString, type Fields, textOf } from '../../transcript/fields.ts'
import type { PlayedEvent } from '../world-contract.ts'
import { agentField, append, raiseClassic, type Stage } from './stage.ts'

const DEFAULT_COLUMNS = 160

/** Raises `command.run` as the prompt box does. */
function raiseCommand(
  { raiser, setting }: Stage,
  { command, args, line }: { command: string; args: string; line?: number },
  core: () => unknown,
): Promise<PlayedEvent> {
  const { story, presentation } = setting.options
  const shown = presentation?.() ?? {
    isFullscreen: story.fullscreen ?? true,
    columns: story.columns ?? DEFAULT_COLUMNS,
  }
  return raiser.raise(
    'command.run',
    { command, args, origin: { kind: 'composer' }, presentation: shown },
    { core, line },
  )
}

/** A command that prints nothing leaves no row. */
function showCommand(
  { conversation }: Stage,
  { command, args, text, isErrored = false }: { command: string; args: string; text?: string; isErrored?: boolean },
  [inputId, outputId] = [conversation.mintId(), conversation.mintId()],
): void {
  if (!text) return
  conversation.rows.addPrompt({ uuid: inputId }, `/${command} ${args}`.trim(), { kind: 'unclassified' })
  conversation.rows.add('CommandOutput', outputId, { command, args, text, isErrored })
}

export async function playCompaction(
  stage: Stage,
  { boundary, summary }: Compaction,
  beat: BeatOf<'command' | 'compaction'>,
) {
  const { raiser, conversation } = stage
  const { agent } = beat
  const { metadata, line } = boundary
  const history = conversation.historyOf(agent)
  const trigger = asString(metadata.trigger) ?? 'auto'
  const instructions = beat.kind === 'command' && beat.entry.args !== '' ? beat.entry.args : undefined
  const preserved = [asFields(metadata.preservedMessages).uuids].flat()
  const text = textOf(summary?.message.content)
  const core = async (): Promise<Fields> => {
    await raiseClassic(stage, 'PreCompact', { trigger, custom_instructions: instructions ?? null }, beat)
    await raiseClassic(stage, 'SessionStart', { source: 'compact', model: conversation.ledger.model }, beat)
    await raiseClassic(stage, 'PostCompact', { trigger, compact_summary: text }, beat)
    const messages = [{ role: 'user', text, toolUses: [], handle: summary?.uuid }, ...history.handles(preserved)]
    return { messages, tokensBefore: metadata.preTokens, tokensAfter: metadata.postTokens }
  }
  const input = { trigger, ...agentField(agent), ...(instructions && { instructions }), messages: history.handles() }
  const { skip } = asFields((await raiser.raise('session.compact', input, { core, line })).result)
  if (skip !== undefined)
    conversation.diverge('session.compact', line, `The compaction really ran, and the mod skips it: ${String(skip)}`)
  for (const entry of summary ? [boundary, summary] : [boundary])
    await append(stage, entry, { door: 'compaction', agent })
  history.compact(summary?.uuid, preserved)
  if (!agent) conversation.ledger.compactTo(asNumber(metadata.postTokens))
}

/** A recorded command is never run: beneath the hooks lies what it printed. */
export async function playCommand(stage: Stage, beat: BeatOf<'command'>): Promise<void> {
  const { entry, output, notes, compaction } = beat
  const context = notes.map(({ message }) => textOf(message.content))
  let hasCompacted = false
  const compact = async (): Promise<void> => {
    if (!compaction || hasCompacted) return
    hasCompacted = true
    await playCompaction(stage, compaction, beat)
  }
  const { result } = await raiseCommand(stage, entry, async () => {
    await compact()
    return { ...(context.length > 0 && { context }), ref: 1 }
  })
  await compact()
  await append(stage, entry, { door: 'command' })
  if (output) await append(stage, output, { door: compaction ? 'compaction' : 'command' })
  for (const note of notes) await append(stage, note, { door: 'note' })
  const answer = asString(asFields(result).text)
  if (answer) stage.setting.options.onCommandText?.(answer)
  const text = answer ?? output?.text
  showCommand(stage, { ...entry, text, isErrored: output?.isError }, [
    entry.uuid,
    output?.uuid ?? stage.conversation.mintId(),
  ])
}

/** `/clear` ends the session and starts another, in the same process: a mod keeps its variables. */
async function clear(stage: Stage): Promise<void> {
  const { raiser, conversation, setting } = stage
  const { sessionId } = setting
  await raiseClassic(stage, 'SessionEnd', { reason: 'clear' }, {})
  await raiser.raise('session.end', { reason: 'clear', sessionId, resume: { id: sessionId } })
  conversation.clear()
  await raiseClassic(stage, 'SessionStart', { source: 'clear', model: conversation.ledger.model }, {})
}

/** Runs a command that the person typed, which is `plugin`'s if any mod has it. Of Claude Code's own, only `/clear` does anything. */
export async function runCommand(
  stage: Stage,
  command: string,
  args: string,
  plugin: string | undefined,
): Promise<void> {
  const { result, error, reached } = await raiseCommand(stage, { command, args }, async () => {
    if (command === 'clear') await clear(stage)
    return { ref: 1 }
  })
  const answer = asString(asFields(result).text)
  if (answer) stage.setting.options.onCommandText?.(answer)
  const isUnanswered = reached !== undefined && plugin !== undefined && !SHIPPED_COMMANDS.has(command)
  const unanswered = isUnanswered ? `No command.run hook of ${plugin} answered /${command}.` : undefined
  // As recorded, a hook's own text is shown under its plugin's name.
  const text = error ?? (answer && plugin ? `${plugin}: ${answer}` : answer) ?? unanswered
  showCommand(stage, { command, args, text, isErrored: error !== undefined })
  stage.setting.options.onChange()
}
