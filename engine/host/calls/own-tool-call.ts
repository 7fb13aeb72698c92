import type { AnswerOf } from '../../catalog/answers.ts'
import { fieldsOf, type Fields } from '../../protocol/fields.ts'
import type { DispatchOptions, Leg } from '../chain/chain-types.ts'
import { isInHook, running } from '../chain/running.ts'
import { pick } from '../realm/plain-data.ts'
import { askFloor, type Caller, type CallOptions } from './caller.ts'

/** The floor's answer to `tool.gate`. With no `envelope`, nothing comes between `tool.call` and the tool. */
type Gate = { envelope?: Fields; ruling?: Fields; isReadOnly?: true }

export const argumentsOf = ({ tool: _tool, tool_use_id: _id, agentId: _agent, ...input }: Fields): Fields => input

/**
 * What a session does beneath the hooks of a mod's own `tool.call`. Each event is raised as that mod's, so a hook that
 * calls a tool does not hear its own call.
 */
export function beneathOwnCall(caller: Caller, options: CallOptions = {}): DispatchOptions['bottom'] {
  const { engine, plugin: origin } = caller
  const hook = running.getStore()
  const plugins = options.plugins ?? (isInHook() ? undefined : engine.plugins.filter(other => other !== origin))
  const gateOf = async (call: Fields): Promise<Gate> =>
    fieldsOf(await askFloor(caller, 'tool.gate', { tool: call.tool, input: argumentsOf(call) }))
  const run = (input: Fields, leg: Leg): unknown => engine.answer({ event: 'tool.call', input, origin, leg })

  return async (asked, leg) => {
    const raise = <Name extends string>(
      event: Name,
      input: Fields,
      bottom: DispatchOptions['bottom'] = () => ({}),
    ): Promise<AnswerOf<Name>> =>
      running.run(hook, () => engine.raise(event, input, { origin, plugins, abort: leg.abort, bottom }))

    const gate = await gateOf(asked)
    if (!gate.envelope) return run(asked, leg)
    const before = await raise('classic.PreToolUse', asked)
    const named = pick(asked, 'tool tool_use_id agentId')
    const call = before.updatedInput ? { ...before.updatedInput, ...named } : asked
    const input = argumentsOf(call)
    const raiseClassic = <Name extends string>(name: Name, fields?: Fields) =>
      raise(`classic.${name}`, {
        ...gate.envelope,
        hook_event_name: name,
        tool_name: call.tool,
        tool_input: input,
        ...fields,
      })

    // As recorded, even a denial from `PreToolUse` is only the answer beneath `tool.check`.
    const rule = async (): Promise<unknown> => {
      if (before.deny !== undefined) return { decision: 'deny', reason: before.deny }
      const { ruling } = call === asked ? gate : await gateOf(call)
      return before.ask === undefined || ruling?.decision === 'deny' ? ruling : { decision: 'ask', reason: before.ask }
    }
    const question = { ...named, input, approver: 'person', ...pick(gate, 'isReadOnly') }
    const { decision, reason = 'a hook denied the call' } = await raise('tool.check', question, rule)
    if (decision === 'deny') return { deny: reason }
    if (decision === 'ask') {
      const { behavior, message = reason } = (await raiseClassic('PermissionRequest')).decision ?? {}
      if (behavior === 'deny') return { deny: message }
    }

    const startedAt = Number(await askFloor(caller, 'clock.now', {}))
    let own: Fields | undefined
    const ran = await raise('tool.run', call, async (given, inner) => (own = fieldsOf(await run(given, inner))))
    if (ran.deny !== undefined && ran.deny === own?.deny) return ran
    const result = ran.deny === undefined ? ran : { isError: true, result: `Error: ${ran.deny}`, text: ran.deny }
    const duration_ms = Number(await askFloor(caller, 'clock.now', {})) - startedAt
    const after = { tool_use_id: call.tool_use_id, duration_ms }
    if (result.isError) await raiseClassic('PostToolUseFailure', { ...after, error: result.text, is_interrupt: false })
    else await raiseClassic('PostToolUse', { ...after, tool_response: result.result })
    return result
  }
}
