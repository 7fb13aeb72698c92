import type { Message, Origin } from '../../transcript/entry.ts'
import { fieldsOf } from '../../protocol/fields.ts'
import { asBlocks, asString, textOf } from '../../transcript/fields.ts'
import { isHosting } from '../../protocol/surface.ts'
import type { Director } from '../player/director.ts'
import { askToClear, clearSession } from '../player/lifecycle.ts'
import type { Parts } from '../player/parts.ts'
import type { Registry } from '../player/registry.ts'
import { plainAnswer } from '../raiser.ts'
import { type Answers, callFailure } from '../setting.ts'

/** What a mod does to the conversation itself: it adds prompts, rows and subagents, or clears it. */
export function conversationCalls(parts: Parts, director: Director, registry: Registry): Answers {
  const { setting, conversation } = parts
  return {
    'command.run': ({ command }, call) => {
      const isClearing = command === 'clear' && call.plugin !== undefined && !conversation.isWorking
      return isClearing
        ? askToClear(parts).then((text = '') => ({ text }))
        : registry.runUnanswered(String(command), call)
    },
    'session.load': ({ id, messages }, { plugin }) => {
      if (plugin !== undefined && isHosting(setting.options.surface))
        throw new Error('$.session.load: only the terminal lets a mod swap the conversation')
      if (id !== undefined) throw new Error(`$.session.load: no session ${String(id)} is saved`)
      const isClearing = plugin !== undefined && Array.isArray(messages) && messages.length === 0
      if (isClearing && !conversation.isWorking) return clearSession(parts)
      return plainAnswer('session.load', {})
    },
    'prompt.submit': ({ text, origin }, { plugin }) => {
      const from = (origin ?? (plugin ? { kind: 'plugin', name: plugin } : { kind: 'composer' })) as Origin
      if (plugin !== undefined) director.enqueue(String(text), from)
      return { text, origin: from }
    },
    'session.append': (input, call) => {
      const [given, agentId] = [fieldsOf(input.message), asString(input.agentId)]
      if (agentId !== undefined && !conversation.agents.has(agentId)) {
        throw callFailure(call, agentId, 'failed: no such agent is running')
      }
      const named = given.type === 'system' && { name: 'informational' }
      const message = { type: 'user', ...named, ...given, content: asBlocks(given.content) } as Message
      const uuid = asString(input.uuid) ?? conversation.mintId()
      conversation.history.add({ uuid, message, saved: JSON.stringify({ type: message.type, uuid, message }) })
      const text = textOf(message.content)
      if (message.type === 'system' && text !== '') conversation.rows.add('InfoNotice', uuid, { text, command: null })
      setting.options.onChange()
      return { message, uuid }
    },
    'agent.spawn': ({ description, subagentType, model }, { plugin }) => {
      const agentId = conversation.mintAgentId()
      conversation.agentFor({
        agentId,
        description: asString(description),
        type: asString(subagentType),
        spawnedBy: plugin,
      })
      return { model: model ?? conversation.ledger.model, agentId }
    },
  }
}
