import { fieldsOf, isFields, type Fields } from '../../protocol/fields.ts'
import { openDispatches } from '../chain/running.ts'
import type { Engine } from '../engine.ts'
import { filledText } from '../../catalog/kinds.ts'
import { pick } from '../realm/plain-data.ts'
import {
  askFloor,
  Lent,
  originOf,
  plainCall,
  quietCall,
  raiseAs,
  refusal,
  valueOf,
  type Call,
  type Caller,
} from './caller.ts'

export const mintToolUseId = (engine: Engine): string => `toolu_${engine.mintId().padStart(32, '0')}`
export const mintUuid = (engine: Engine): string => `00000000-0000-4000-8000-${engine.mintId()}`

/** What holds a turn open, so that a command or a prompt queued from it could never run. */
const BLOCKING_EVENTS = new Set(['command.run', 'prompt.submit', 'tool.call', 'classic.PreToolUse'])

function refuseDeadlock(caller: Caller, call: string): void {
  const event = openDispatches().find(one => BLOCKING_EVENTS.has(one.event))?.event
  if (!event) return
  const fix = 'call it from a later event, such as turn.complete'
  throw refusal(caller, call, `called from a ${event} hook, it would wait on the turn that this hook holds; ${fix}`)
}

const passedOn =
  (event: string): Call =>
  (caller, args = {}) =>
    raiseAs(caller, event, args)

/** No hook hears a `dispose()`, and the test kit keeps no list to take it from. */
async function takeBack(caller: Caller, event: string, registered: Fields): Promise<void> {
  if (caller.engine.options.mode === 'session') await askFloor(caller, event.replace('register', 'dispose'), registered)
}

const registration =
  (event: string, defaults: Fields = {}): Call =>
  async (caller, spec) => {
    const value = await valueOf(caller, event, { ...defaults, ...fieldsOf(spec) })
    const { realm } = caller.plugin
    if (!isFields(value)) return value
    const dispose = (): Promise<unknown> => realm.adoptPromise(takeBack(caller, event, value))
    return new Lent(Object.defineProperty(realm.adopt(value), 'dispose', { value: dispose }))
  }

const submitPrompt: Call = async (caller, args) => {
  const { text, asUser, wait = false } = fieldsOf(args)
  if (!filledText.fits(text)) throw refusal(caller, 'prompt.submit', 'text must be a non-empty prompt')
  if (String(text).startsWith('/')) {
    throw refusal(caller, 'prompt.submit', 'a text that starts with / is a command; run it with $.command.run')
  }
  refuseDeadlock(caller, 'prompt.submit')
  const origin = { ...originOf(caller), ...(asUser === true && { asUser }) }
  return raiseAs(caller, 'prompt.submit', { text, ...pick(args, 'attachments'), wait, origin })
}

const fillPrompt: Call = async (caller, args) => {
  const input = { mode: 'replace', ...pick(args, 'text mode decorations cursor'), origin: originOf(caller) }
  const outcome = fieldsOf(await raiseAs(caller, 'prompt.fill', input))
  const box = fieldsOf(await valueOf(caller, 'prompt.read', {}).catch(() => undefined))
  const isBox = typeof box.text === 'string' && typeof box.cursor === 'number'
  return { ...outcome, ...(isBox ? pick(box, 'text cursor') : { text: '', cursor: 0 }) }
}

const runCommand: Call = async (caller, args) => {
  refuseDeadlock(caller, 'command.run')
  const presentation = { isFullscreen: false, columns: 80 }
  return raiseAs(caller, 'command.run', {
    args: '',
    ...pick(args, 'command args'),
    origin: originOf(caller),
    presentation,
  })
}

const appendRow: Call = async (caller, args) => {
  const message = fieldsOf(fieldsOf(args).message)
  const { type, content } = message
  const isText = Array.isArray(content) && content.every(block => fieldsOf(block).type === 'text')
  if ((type !== 'user' && type !== 'system') || !isText) {
    throw refusal(caller, 'session.append', 'message must be a user or system row whose content is text blocks')
  }
  return raiseAs(caller, 'session.append', {
    message: { ...message, ...(type === 'user' && { role: 'user', isMeta: true }) },
    door: 'note',
    origin: originOf(caller),
    uuid: mintUuid(caller.engine),
    ...pick(args, 'agentId'),
  })
}

/** The test kit hands hooks the Agent tool's own arguments, and reads that tool's result back. */
async function spawnUnderKit(caller: Caller, args: Fields): Promise<unknown> {
  const { subagentType: subagent_type, model } = args
  const input = pick({ ...args, subagent_type }, 'prompt description model subagent_type name cwd parentAgentId')
  const answer = fieldsOf(await raiseAs(caller, 'agent.spawn', { tool: 'Agent', ...input, run_in_background: true }))
  if (answer.deny !== undefined) return { deny: answer.deny }
  return { model: fieldsOf(answer.result).resolvedModel ?? model ?? 'inherit', ...pick(answer.result, 'agentId') }
}

const spawnAgent: Call = async (caller, given) => {
  const { engine, plugin } = caller
  const { prompt } = fieldsOf(given)
  if (!filledText.fits(prompt)) throw refusal(caller, 'agent.spawn', 'prompt must be a non-empty string')
  const description = String(prompt).trim().split(/\s+/, 5).join(' ')
  const args = { description, ...pick(given, 'prompt description subagentType model name cwd parentAgentId') }
  if (engine.options.mode === 'test') return spawnUnderKit(caller, args)
  return raiseAs(caller, 'agent.spawn', {
    tool_use_id: mintToolUseId(engine),
    subagentType: 'general-purpose',
    ...args,
    provider: { plugin: plugin.id, tier: plugin.tier },
    parentModel: await askFloor(caller, 'session.model', {}),
    background: true,
    fork: false,
  })
}

export const callTool = (caller: Caller, args: unknown): Promise<unknown> =>
  raiseAs(caller, 'tool.call', { ...fieldsOf(args), tool_use_id: mintToolUseId(caller.engine) })

export const CONVERSATION_CALLS: Record<string, Call> = {
  'session.redact': plainCall('session.redact', text => ({ text })),
  'session.waitUntil': quietCall('session.waitUntil', (work, options) => {
    Promise.resolve(work).catch(() => {})
    return pick(options, 'label')
  }),
  'session.compact': async (caller, args) => {
    if (caller.engine.options.mode === 'test') return raiseAs(caller, 'session.compact', pick(args, 'instructions'))
    const messages = await askFloor(caller, 'session.messages', {})
    return raiseAs(caller, 'session.compact', { trigger: 'plugin', ...pick(args, 'instructions'), messages })
  },
  'session.load': passedOn('session.load'),
  'session.send': (caller, args) => {
    const { to, text } = fieldsOf(args)
    const address = fieldsOf(to).sessionId ?? fieldsOf(to).agentId ?? to
    return raiseAs(caller, 'session.send', { to: address, text, origin: originOf(caller) })
  },
  'session.append': appendRow,

  'prompt.submit': submitPrompt,
  'prompt.fill': fillPrompt,
  'prompt.suggest': (caller, args) =>
    raiseAs(caller, 'prompt.suggest', { ...pick(args, 'text'), origin: originOf(caller) }),
  'prompt.compose': passedOn('prompt.compose'),
  'prompt.media': (caller, args) => askFloor(caller, 'prompt.media', args),

  'tool.call': callTool,
  'tool.check': passedOn('tool.check'),
  'tool.register': registration('tool.register', { inputSchema: { type: 'object' } }),
  'command.run': runCommand,
  'command.register': registration('command.register'),
  'agent.spawn': spawnAgent,
  'agent.call': (caller, args, options) => valueOf(caller, 'agent.call', args, pick(options, 'signal')),
  'agent.register': registration('agent.register'),
}
