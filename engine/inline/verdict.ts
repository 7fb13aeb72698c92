import { isDeepStrictEqual } from 'node:util'
import type { AnswerOf } from '../catalog/answers.ts'
import { type Fields, fieldsOf } from '../protocol/fields.ts'
import { asString } from '../transcript/fields.ts'
import type { PlayedEvent } from '../world/world-contract.ts'

/** What the hooks made of one event. With nothing set, they let it through untouched. */
export type Verdict = {
  block?: string
  /** The permission dialog shows. `isOwn`: a hook asked for it, and did not just leave it to Claude Code's rules. */
  ask?: { reason: string; isOwn: boolean }
  /** What the model is told besides. */
  warn?: string
  /** The fields that changed, as they became. A tool's result is `output`. */
  rewrite?: Fields
  /** A hook gave this in place of what lies beneath it. */
  answer?: string
  isGranted?: boolean
}

const REFUSING_FIELDS = ['deny', 'drop', 'block', 'skip', 'consumed']
/** Events whose hooks give an opinion, so that one which does not call `next` stands in for nothing. */
const OPINION = /^(classic\.|tool\.(check|judge)$)/

export const asText = (value: unknown): string => asString(value) ?? JSON.stringify(value) ?? ''

/** The answer to a classic event, which alone has a `decision` that is an object. */
type Opinion = AnswerOf<'classic.'>

function refusalOf(result: AnswerOf | undefined): string | undefined {
  const fields = result ?? {}
  const field = REFUSING_FIELDS.find(name => fields[name] !== undefined)
  if (field) return asText(fields[field])
  if (fields.decision === 'deny') return asText(fields.reason)
  if (fields.permissionDecision === 'deny') return asText(fields.permissionDecisionReason)
  if (fields.preventContinuation) return asText(fields.stopReason)
  const { behavior, message } = (fields as Opinion).decision ?? {}
  return behavior === 'deny' ? asText(message) : undefined
}

function blockOf({ result, returned }: PlayedEvent, inner: PlayedEvent[]): string | undefined {
  const refusal = refusalOf(result)
  if (refusal !== undefined && (inner.length > 0 || refusal !== refusalOf(returned))) return refusal
  const afterwards = inner.filter(({ event }) => event.startsWith('classic.PostToolUse'))
  return afterwards.map(played => refusalOf(played.result)).find(message => message !== undefined)
}

const changes = (before: Fields, after: Fields): Fields =>
  Object.fromEntries(
    Object.keys({ ...before, ...after })
      .filter(key => key !== 'context' && !isDeepStrictEqual(before[key], after[key]))
      .map(key => [key, after[key]]),
  )

function rewriteOf({ event, input, reached, returned, result }: PlayedEvent): Fields {
  const given: Opinion = result ?? {}
  if (OPINION.test(event)) {
    const { tool: _tool, tool_use_id: _id, agentId: _agent, ...asked } = fieldsOf(input.tool_input ?? input)
    const updated = given.updatedInput ?? given.decision?.updatedInput
    const output = given.updatedToolOutput ?? given.updatedMCPToolOutput
    return { ...(updated && changes(asked, updated)), ...(output !== undefined && { output }) }
  }
  if (!reached) return {}
  const [passed, answered] = [changes(input, reached), changes(returned ?? {}, given)]
  if (event !== 'tool.call' && event !== 'tool.run') return { ...passed, ...answered }
  return { ...passed, ...('result' in answered && { output: given.result }) }
}

function warningsOf({ input, reached, returned, result }: PlayedEvent): unknown[] {
  const contextOf = (value: Fields | undefined): unknown[] =>
    [value?.context, value?.additionalContext].filter(Array.isArray).flat()
  const added = (before?: Fields, after?: Fields) => contextOf(after).filter(line => !contextOf(before).includes(line))
  return [...added(input, reached), ...added(returned, result)]
}

function permissionOf(events: PlayedEvent[]): Pick<Verdict, 'ask' | 'isGranted'> {
  const named = (name: string) => events.find(({ event }) => event === name)
  const before = named('classic.PreToolUse')?.result ?? {}
  const request = named('classic.PermissionRequest')
  if ((request?.result as Opinion | undefined)?.decision?.behavior === 'allow') return { isGranted: true }
  const check = named('tool.check') ?? named('tool.judge')
  const { decision, reason } = check?.result ?? {}
  const isDecided = check !== undefined && !isDeepStrictEqual(check.result, check.returned)
  if (isDecided && decision === 'allow') return { isGranted: true }
  if (isDecided && decision === 'ask') return { ask: { reason: asText(reason), isOwn: true } }
  if (before.ask !== undefined) return { ask: { reason: asText(before.ask), isOwn: true } }
  if (before.allow) return { isGranted: true }
  return request || decision === 'ask' ? { ask: { reason: '', isOwn: false } } : {}
}

/** `inner` are the events that Claude Code raised inside this one, such as a call's `tool.check`. */
export function verdictOf(outer: PlayedEvent, inner: PlayedEvent[]): Verdict {
  const block = blockOf(outer, inner)
  if (block !== undefined) return { block }
  const events = [outer, ...inner]
  const warnings = [...new Set(events.flatMap(warningsOf))]
  const rewrite = Object.assign({}, ...events.map(rewriteOf)) as Fields
  const answered = events.find(({ event, reached }) => !reached && !OPINION.test(event))
  const { result = answered?.result, text = result } = answered?.result ?? {}
  return {
    ...permissionOf(events),
    ...(warnings.length > 0 && { warn: warnings.map(asText).join('\n') }),
    ...(Object.keys(rewrite).length > 0 && { rewrite }),
    ...(answered && { answer: asText(text) }),
  }
}
