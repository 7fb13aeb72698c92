import type { AnswerOf } from '../../catalog/answers.ts'
import { eventRow } from '../../catalog/events.ts'
import { fieldsOf, isFields, type Fields } from '../../protocol/fields.ts'
import { openDispatches, running } from '../chain/running.ts'
import type { Engine } from '../engine.ts'
import { pick } from '../realm/plain-data.ts'
import {
  askFloor,
  type Caller,
  type CallHandlers,
  type CallOptions,
  Lent,
  originOf,
  providerOf,
  raiseAs,
  refusal,
  valueOf,
  quietly,
} from './caller.ts'
import { beneathOwnCall } from './own-tool-call.ts'

export const mintToolUseId = (engine: Engine): string => `toolu_${engine.mintId().padStart(32, '0')}`
const mintUuid = (engine: Engine): string => `00000000-0000-4000-8000-${engine.mintId()}`

function refuseDeadlock(caller: Caller, call: string): void {
  const event = openDispatches().find(one => eventRow(one.event).holdsTurn)?.event
  if (!event) return
  const fix = 'call it from a later event, such as turn.complete'
  throw refusal(caller, call, `called from a ${event} hook, it would wait on the turn that this hook holds; ${fix}`)
}

/** No hook hears a `dispose()`, and the test kit keeps no list to take it from. */
const registration =
  (noun: string) =>
  async (caller: Caller, spec: Fields): Promise<unknown> => {
    const value = await valueOf(caller, `${noun}.register`, spec)
    if (!isFields(value)) return value
    const { engine, plugin } = caller
    const takeBack = async (): Promise<void> => {
      if (engine.options.mode === 'session') await askFloor(caller, `${noun}.dispose`, { ...value, spec })
    }
    const dispose = (): Promise<unknown> => plugin.realm.adoptPromise(takeBack())
    return new Lent(Object.defineProperty(plugin.realm.adopt(value), 'dispose', { value: dispose }))
  }

/** The test kit hands hooks the Agent tool's own arguments, and reads that tool's result back. */
async function spawnUnderKit(caller: Caller, { subagentType, ...input }: Fields): Promise<unknown> {
  const call = { tool: 'Agent', ...input, ...(subagentType !== undefined && { subagent_type: subagentType }) }
  const { deny, result } = await raiseAs(caller, 'agent.spawn', { ...call, run_in_background: true })
  if (deny !== undefined) return { deny }
  return { model: fieldsOf(result).resolvedModel ?? input.model ?? 'inherit', ...pick(result, 'agentId') }
}

export function callTool(caller: Caller, input: Fields, options?: CallOptions): Promise<AnswerOf<'tool.call'>> {
  const { engine } = caller
  const beneath = engine.options.mode === 'session' && { bottom: beneathOwnCall(caller, options) }
  return raiseAs(caller, 'tool.call', { ...input, tool_use_id: mintToolUseId(engine) }, { ...options, ...beneath })
}

export const CONVERSATION_HANDLERS: CallHandlers = {
  'session.waitUntil': (caller, input, _, [work]) => {
    if (typeof work === 'function') throw refusal(caller, 'session.waitUntil', 'it takes a promise: call the function')
    Promise.resolve(work).catch(() => {})
    quietly(caller, 'session.waitUntil', valueOf(caller, 'session.waitUntil', input))
  },
  'session.compact': async (caller, input) => {
    if (caller.engine.options.mode === 'test') return raiseAs(caller, 'session.compact', input)
    const messages = await askFloor(caller, 'session.messages', {})
    return raiseAs(caller, 'session.compact', { trigger: 'plugin', ...input, messages })
  },
  'session.load': (caller, input) => {
    refuseDeadlock(caller, 'session.load')
    return raiseAs(caller, 'session.load', input)
  },
  'session.send': (caller, input) => raiseAs(caller, 'session.send', { ...input, origin: originOf(caller) }),
  'session.append': (caller, input) => {
    const { engine, plugin } = caller
    if (engine.options.mode === 'session' && input.message.name?.startsWith(`${plugin.name}.`) === false) {
      throw refusal(caller, 'session.append', `the name of a row of its own starts with "${plugin.name}."`)
    }
    return raiseAs(caller, 'session.append', {
      ...input,
      door: 'note',
      origin: originOf(caller),
      uuid: mintUuid(engine),
    })
  },

  'prompt.submit': (caller, { text, asUser }) => {
    refuseDeadlock(caller, 'prompt.submit')
    const origin = { ...originOf(caller), ...(asUser && { asUser }) }
    return raiseAs(caller, 'prompt.submit', { text, wait: false, origin })
  },

  'tool.call': callTool,
  'tool.register': registration('tool'),
  'command.register': registration('command'),
  'command.run': (caller, input) => {
    refuseDeadlock(caller, 'command.run')
    const presentation = { isFullscreen: false, columns: 80 }
    return raiseAs(caller, 'command.run', { ...input, origin: originOf(caller), presentation })
  },
  'agent.register': registration('agent'),
  /** Beneath it lies the agent's own `tool.call`, which the caller's hooks hear too. */
  'agent.call': (caller, request, options) => {
    const {
      plugins,
      options: { mode },
    } = caller.engine
    const hook = running.getStore()
    const bottom = async (asked: Fields): Promise<Fields> => {
      const call = { ...(asked.input as Fields), ...pick(asked, 'tool agentId') }
      const refused = await askFloor(caller, 'agent.call', asked)
      return { value: refused ?? (await running.run(hook, () => callTool(caller, call, { plugins }))) }
    }
    return valueOf(caller, 'agent.call', request, { ...options, ...(mode === 'session' && { bottom }) })
  },
  'agent.spawn': async (caller, input) => {
    if (caller.engine.options.mode === 'test') return spawnUnderKit(caller, input)
    return raiseAs(caller, 'agent.spawn', {
      tool_use_id: mintToolUseId(caller.engine),
      ...input,
      subagentType: input.subagentType ?? 'general-purpose',
      provider: providerOf(caller),
      parentModel: await askFloor(caller, 'session.model', {}),
      background: true,
      fork: false,
    })
  },
}
