import type { Message, Origin } from '../../transcript/entry.ts'
import { fieldsOf } from '../../protocol/fields.ts'
import { asBlocks, asString, textOf } from '../../transcript/fields.ts'
import type { Director } from '../player/director.ts'
import type { Parts } from '../player/parts.ts'
import { type Answers, callFailure } from '../setting.ts'

/** What a mod adds to the conversation itself: prompts, rows and subagents. */
export function conversationCalls({ setting, conversation }: Parts, director: Director): Answers {
  return {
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
