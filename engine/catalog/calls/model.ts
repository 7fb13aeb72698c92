import { EFFORTS } from '../../protocol/step.ts'
import { type Fields, fieldsOf } from '../../protocol/fields.ts'
import { boundedData } from '../bounded-data.ts'
import * as is from '../value-rules.ts'
import { optional } from '../value-rules.ts'
import { asString, call, ifFitting, reading } from './call-row.ts'

const MAX_REPLY_TOKENS = 64_000
const MAX_TIMEOUT_MS = 2 ** 31 - 1

export const effort = is.oneOf(...EFFORTS)
const textBlocks = is.listOf(is.shaped({ text: is.string, cache: optional(is.boolean) }))
const contentBlock = is.all(is.shaped({ type: is.string }), block =>
  (block as Fields).type === 'text' ? is.shaped({ text: is.string })(block) : undefined,
)
const messages = is.listOf(is.shaped({ role: is.oneOf('user', 'assistant'), content: is.listOf(contentBlock) }))
const tools = is.all(
  is.listOf(is.shaped({ name: is.string, description: is.string, inputSchema: is.record })),
  boundedData,
)

const textOf = (blocks: unknown): string =>
  Array.isArray(blocks) ? blocks.map(block => fieldsOf(block).text ?? '').join('') : ''

const asContent = (block: unknown): Fields => {
  const { text, cache } = fieldsOf(block)
  return { type: 'text', text, ...(cache === true && { cache_control: { type: 'ephemeral' } }) }
}

/** Hooks read a prompt as a string, with the blocks or messages that it came as beside it. */
function promptOf({ prompt, from, tools }: Fields): Fields {
  const blocks = typeof prompt === 'string' ? [{ text: prompt }] : prompt
  if (!Array.isArray(blocks)) return {}
  if (blocks.some(one => 'role' in fieldsOf(one))) {
    return { prompt: blocks.map(one => textOf(fieldsOf(one).content)).join('\n\n'), promptMessages: blocks }
  }
  const isConversation = Boolean(from) || (Array.isArray(tools) && tools.length > 0)
  if (!isConversation || textBlocks(blocks))
    return blocks === prompt ? { prompt: textOf(blocks), promptBlocks: blocks } : {}
  return { prompt: textOf(blocks), promptMessages: [{ role: 'user', content: blocks.map(asContent) }] }
}

const systemOf = ({ system }: Fields): Fields =>
  Array.isArray(system)
    ? { system: textOf(system), systemBlocks: system }
    : { system: system === '' ? undefined : system || undefined }

const completion = call({
  reshape: given => ({ ...promptOf(given), ...systemOf(given), model: given.model ?? (given.from ? '' : undefined) }),
  fields: {
    model: is.string,
    prompt: is.string,
    promptBlocks: optional(textBlocks),
    promptMessages: optional(messages),
    system: optional(is.string),
    systemBlocks: optional(textBlocks),
    tools: optional(tools),
    from: optional(is.shaped({ agentId: optional(is.string), upTo: optional(is.string) })),
    schema: optional(is.all(is.record, boundedData)),
    thinking: optional(is.boolean),
  },
  others: 'kept',
  check: ({ from, tools, schema, thinking, promptMessages = [] }) => {
    if (from && (tools || schema || thinking)) return 'from goes with no tools, schema or thinking'
    const ends = [promptMessages[0], promptMessages.at(-1)]
    return ends.some(message => message?.role === 'assistant')
      ? "the first and the last message must be a user's"
      : undefined
  },
  // These three are as declared: to measure them would take a request to the model.
  live: input =>
    is.misfit(
      {
        maxTokens: optional(is.wholeNumberFrom(1, MAX_REPLY_TOKENS)),
        effort: optional(effort),
        timeoutMs: optional(is.wholeNumberFrom(1, MAX_TIMEOUT_MS)),
      },
      input,
    ),
  signalAt: 1,
})

const CLIPS: Record<string, is.Shape> = {
  asset: { asset: is.matching("a path inside the plugin's folder", /^(?![\\/]|(.*[\\/])?\.\.([\\/]|$))\s*\S/s) },
  url: { url: is.filledString },
  base64: { base64: is.filledString, mime: is.string },
}

function clipFault(clip: unknown): string | undefined {
  const [source, second] = Object.keys(CLIPS).filter(name => fieldsOf(clip)[name] !== undefined)
  return source && !second ? is.misfit(CLIPS[source], clip) : 'the clip must have one of asset, url and base64'
}

/** What a mod asks of the services beside Claude Code: the model, sound and MCP servers. */
export const MODEL_CALLS = {
  'model.complete': completion,
  'model.stream': call({ ...completion, returns: 'stream', raises: 'other' }),
  'model.fork': call({ fields: { prompt: is.words, effort: optional(effort) }, others: 'kept', signalAt: 1 }),
  'model.classify': call({
    takes: 'text labels options',
    fields: { text: is.string, labels: is.list, options: is.anything },
    live: ({ labels }) => (labels.length < 2 ? 'it takes two labels or more' : undefined),
  }),

  'audio.play': call({
    takes: 'clip ...',
    fields: { clip: is.anything, shouldLoop: reading(given => given === true, is.boolean), gain: is.anything },
    live: input => clipFault(input.clip) ?? is.misfit({ gain: optional(is.numberFrom(0, 4)) }, input),
    signalAt: 1,
  }),
  'audio.speak': call({
    takes: 'text ...',
    fields: { text: asString, voice: is.anything },
    live: input => is.misfit({ text: is.words, voice: optional(is.string) }, input),
    signalAt: 1,
  }),

  'mcp.call': call({
    takes: 'server tool input ...',
    reshape: ({ input = {} }) => ({ args: input }),
    fields: { server: is.string, tool: is.string, args: is.record, asApp: ifFitting(is.onlyTrue) },
  }),
  'mcp.connect': call({
    takes: 'server',
    fields: { server: is.filledString },
    event: { pins: 'server', keeps: 'provider' },
  }),
}
