import type { AnswerOf } from '../../catalog/answers.ts'
import type { Fields } from '../../protocol/fields.ts'
import { argumentsOf } from '../calls/own-tool-call.ts'
import type { DispatchOptions } from '../chain/chain-types.ts'
import { dispatchEvent } from '../chain/dispatch.ts'
import type { Engine } from '../engine.ts'
import { pick } from '../realm/plain-data.ts'

/** A refused call: an errored result for the model, and a `deny` for a plugin that made the call itself. */
const refused = (reason: unknown, { origin }: DispatchOptions): Fields =>
  origin ? { deny: reason } : { ref: 1, result: `Error: ${reason}`, text: reason, isError: true }

/** Why the call may not run, if it may not. */
async function objectionTo(engine: Engine, call: Fields, before: Fields, options: DispatchOptions): Promise<unknown> {
  const { tool } = call
  const input = argumentsOf(call)
  const question = {
    tool,
    input,
    ...pick(call, 'tool_use_id agentId'),
    ...(tool === 'AskUserQuestion' && { isReadOnly: true }),
  }
  let decider: string | undefined
  const { decision, reason } = await engine.raise('tool.check', question, {
    ...options,
    bottom: () => (before.ask === undefined ? { decision: 'allow' } : { decision: 'ask', reason: before.ask }),
    onAnswer: (plugin, answer) =>
      (decider = (answer as AnswerOf<'tool.check'>).decision === 'deny' ? (decider ?? plugin.name) : undefined),
  })
  if (decision === 'deny') return `Permission to use ${tool} denied by plugin ${decider}${reason ? `: ${reason}` : ''}`
  if (decision !== 'ask' || options.origin) return undefined
  // No test plays a person, so only a hook can answer an ask.
  const request = { ...classicEnvelope(engine, 'PermissionRequest'), tool_name: tool, tool_input: input }
  const { decision: answer } = await engine.raise('classic.PermissionRequest', request, { bottom: () => ({}) })
  if (answer?.behavior === 'allow') return undefined
  return answer?.message ?? `Permission to use ${tool} has been denied.`
}

export const classicEnvelope = (engine: Engine, name: string): Fields => ({
  session_id: '00000000-0000-4000-8000-000000000000',
  transcript_path: '',
  cwd: engine.options.cwd,
  hook_event_name: name,
})

/**
 * `tool.call` under the kit: the plugins' hooks, then `classic.PreToolUse`, `tool.check` and `tool.run` as a session
 * raises them, and last the test's own `tool.call` hooks, which stand in for the tool.
 */
export function callToolThroughGate(engine: Engine, input: Fields, options: DispatchOptions): Promise<unknown> {
  const heard = options.plugins ?? engine.plugins
  const bottom = async (asked: Fields, { abort }: Pick<DispatchOptions, 'abort'>): Promise<unknown> => {
    const inner = { origin: options.origin, abort }
    const before = await engine.raise('classic.PreToolUse', asked, { ...inner, bottom: () => ({}) })
    if (before.deny !== undefined) return refused(before.deny, inner)
    const call = before.updatedInput ? { ...before.updatedInput, ...pick(asked, 'tool tool_use_id agentId') } : asked
    const objection = await objectionTo(engine, call, before, inner)
    if (objection !== undefined) return refused(objection, inner)

    let standIn: Fields | undefined
    const runStandIn = async (): Promise<Fields> =>
      (standIn = await dispatchEvent(engine, 'tool.call', call, { ...inner, plugins: heard.filter(({ mod }) => !mod) }))
    const ran = await engine.raise('tool.run', call, { ...inner, bottom: runStandIn })
    const isRunsOwnDeny = ran.deny !== undefined && ran.deny !== standIn?.deny
    return isRunsOwnDeny ? { isError: true, result: `Error: ${ran.deny}`, text: ran.deny } : ran
  }
  return dispatchEvent(engine, 'tool.call', input, { ...options, plugins: heard.filter(({ mod }) => mod), bottom })
}
