import { selects } from '../../catalog/patterns.ts'
import { isTerminalCommand, SHIPPED_COMMANDS } from '../../protocol/shipped-commands.ts'
import { isHosting } from '../../protocol/surface.ts'
import type { Message } from '../../transcript/entry.ts'
import type { BeatOf, Compaction } from '../../transcript/beat.ts'
import { type Fields, fieldsOf } from '../../protocol/fields.ts'
import { asNumber, asString, textOf } from '../../transcript/fields.ts'
import type { PlayedEvent } from '../world-contract.ts'
import { composeForCommand } from './compose-request.ts'
import { askToClear } from './lifecycle.ts'
import { agentField, append, raiseClassic, senderOf, type Parts } from './parts.ts'
import type { RegisteredCommand } from './registry.ts'

export const commandLine = (command: string, args: string): string => `/${command} ${args}`.trim()

/** Raises `command.run` as the prompt box does. */
function raiseCommand(
  { raiser, setting }: Parts,
  { command, args, line }: { command: string; args: string; line?: number },
  core: () => unknown,
): Promise<PlayedEvent<'command.run'>> {
  return raiser.raise('command.run', { command, args, ...senderOf(setting) }, { core, line })
}

/** A command that prints nothing leaves no row. With `isHooked` false, no hook is asked to draw the line itself. */
function showCommand(
  { conversation: { rows } }: Parts,
  { command, args, text, isErrored = false }: { command: string; args: string; text?: string; isErrored?: boolean },
  { inputId, outputId, isHooked = true }: { inputId: string; outputId: string; isHooked?: boolean },
): void {
  if (!text) return
  const line = commandLine(command, args)
  if (isHooked) rows.addPrompt({ uuid: inputId }, line, { kind: 'unclassified' })
  else rows.addUnhooked('UserMessage', inputId, { text: line })
  rows.add('CommandOutput', outputId, { command, args, text, isErrored })
}

export async function playCompaction(
  parts: Parts,
  { boundary, summary }: Compaction,
  beat: BeatOf<'command' | 'compaction'>,
) {
  const { raiser, conversation } = parts
  const { agent } = beat
  const { metadata, line } = boundary
  const history = conversation.historyOf(agent)
  const trigger = asString(metadata.trigger) ?? 'auto'
  const instructions = beat.kind === 'command' && beat.entry.args !== '' ? beat.entry.args : undefined
  const preserved = [fieldsOf(metadata.preservedMessages).uuids].flat()
  const text = textOf(summary?.message.content)
  const core = async (): Promise<Fields> => {
    await raiseClassic(parts, 'PreCompact', { trigger, custom_instructions: instructions ?? null }, beat)
    await raiseClassic(parts, 'SessionStart', { source: 'compact', model: conversation.ledger.model }, beat)
    await raiseClassic(parts, 'PostCompact', { trigger, compact_summary: text }, beat)
    const messages = [{ role: 'user', text, toolUses: [], handle: summary?.uuid }, ...history.handles(preserved)]
    return { messages, tokensBefore: metadata.preTokens, tokensAfter: metadata.postTokens }
  }
  const input = { trigger, ...agentField(agent), ...(instructions && { instructions }), messages: history.handles() }
  const { skip } = (await raiser.raise('session.compact', input, { core, line })).result ?? {}
  if (skip !== undefined)
    conversation.diverge('session.compact', line, `The compaction really ran, and the mod skips it: ${String(skip)}`)
  for (const entry of summary ? [boundary, summary] : [boundary])
    await append(parts, entry, { door: 'compaction', agent })
  history.compact(summary?.uuid, preserved)
  if (!agent) conversation.ledger.compactTo(asNumber(metadata.postTokens))
}

/** A recorded command is never run: beneath the hooks lies what it printed. */
export async function playCommand(parts: Parts, beat: BeatOf<'command'>): Promise<void> {
  const { entry, output, notes, compaction } = beat
  const context = notes.map(({ message }) => textOf(message.content))
  let hasCompacted = false
  const compact = async (): Promise<void> => {
    if (!compaction || hasCompacted) return
    hasCompacted = true
    await playCompaction(parts, compaction, beat)
  }
  const { result } = await raiseCommand(parts, entry, async () => {
    await compact()
    return { ...(context.length > 0 && { context }), ref: 1 }
  })
  await compact()
  await append(parts, entry, { door: 'command' })
  if (output) await append(parts, output, { door: compaction ? 'compaction' : 'command' })
  for (const note of notes) await append(parts, note, { door: 'note' })
  const answer = result?.text
  if (answer) parts.setting.options.onCommandText?.(answer)
  const text = answer ?? output?.text
  const ids = { inputId: entry.uuid, outputId: output?.uuid ?? parts.conversation.mintId() }
  showCommand(parts, { ...entry, text, isErrored: output?.isError }, ids)
}

const CAVEAT =
  '<local-command-caveat>The person ran the command below, and it asks for no reply.</local-command-caveat>'

/**
 * Adds a typed command's lines to the conversation, and resolves with the ids of its rows. In the terminal a mod's
 * command leaves lines only when it prints, and none that count as the person's.
 */
async function appendCommand(parts: Parts, command: string, args: string, text: string | undefined) {
  const { conversation, setting } = parts
  const add = async (kind: Omit<Message, 'content'>, words: string): Promise<string> => {
    const [uuid, message] = [conversation.mintId(), { ...kind, content: [{ type: 'text', text: words }] }]
    const entry = { uuid, message, saved: JSON.stringify({ type: message.type, uuid, message }) }
    await append(parts, entry, { door: 'command', origin: { kind: kind.type === 'user' ? 'unclassified' : 'engine' } })
    return uuid
  }
  const system = { type: 'system', name: 'local_command', role: 'user' } as const
  const user = { type: 'user', role: 'user' } as const
  const isPersons = command === 'clear' || isHosting(setting.options.surface)
  if (!isPersons && !text) return { inputId: '', outputId: '' }
  if (isPersons) await add({ ...user, isMeta: true }, CAVEAT)
  const tags = { name: `/${command}`, message: command, args }
  const lines = Object.entries(tags).map(([tag, value]) => `<command-${tag}>${value}</command-${tag}>`)
  const inputId = await add(isPersons ? user : system, lines.join(`\n${' '.repeat(12)}`))
  const isPrinted = text || command === 'clear'
  const outputId = isPrinted ? await add(system, `<local-command-stdout>${text ?? ''}</local-command-stdout>`) : ''
  return { inputId, outputId }
}

/** As recorded: a command's rows leave out its arguments when its mod has more than one `command.run` hook, or
 * another mod hooks every command. */
function losesArgs({ raiser }: Parts, owner: string | undefined): boolean {
  const hooks = raiser.mods?.runtime().registrations ?? []
  const counted = hooks.filter(({ plugin, matcher }) => plugin === owner || matcher?.command === undefined)
  return counted.filter(({ pattern }) => selects(pattern, 'command.run')).length > 1
}

/**
 * Runs a command that the person typed, which is `registered` if any mod has it, and says whether it got past every hook.
 * Of Claude Code's own, only `/clear` does anything here.
 */
export async function runCommand(
  parts: Parts,
  command: string,
  args: string,
  registered: RegisteredCommand | undefined,
): Promise<boolean> {
  const { options } = parts.setting
  const { plugin, isUnavailable } = registered ?? {}
  if (isUnavailable || (isHosting(options.surface) && isTerminalCommand(command))) {
    const what = isUnavailable
      ? 'was registered with isTerminalOnly'
      : "is one of Claude Code's commands that only the terminal has"
    const text = `/${command} ${what}, so no hook hears it here.`
    showCommand(parts, { command, args, text, isErrored: true }, await appendCommand(parts, command, args, text))
    options.onChange()
    return false
  }
  if (isHosting(options.surface)) await composeForCommand(parts)
  let keptBecause: string | undefined
  const { result, error, reached } = await raiseCommand(parts, { command, args }, async () => {
    if (command === 'clear') keptBecause = await askToClear(parts)
    return { ref: 1 }
  })
  const answer = result?.text
  if (answer) options.onCommandText?.(answer)
  const isUnanswered = reached !== undefined && plugin !== undefined && !SHIPPED_COMMANDS.has(command)
  const unanswered = isUnanswered ? `No command.run hook of ${plugin} answered /${command}.` : undefined
  // As recorded, a hook's own text is shown under its plugin's name.
  const text = error ?? (answer && plugin ? `${plugin}: ${answer}` : answer) ?? keptBecause ?? unanswered
  const isHooked = isHosting(options.surface)
  const shownArgs = losesArgs(parts, plugin) ? '' : args
  const ids = await appendCommand(parts, command, shownArgs, text)
  showCommand(parts, { command, args: shownArgs, text, isErrored: error !== undefined }, { ...ids, isHooked })
  options.onChange()
  return reached !== undefined
}
