import { fieldsOf, type Fields } from '../../protocol/fields.ts'
import { pick } from '../realm/plain-data.ts'
import { plainCall, streamCall, valueOf, type Call, type Caller } from './caller.ts'

const textOf = (blocks: unknown): string =>
  Array.isArray(blocks) ? blocks.map(block => fieldsOf(block).text ?? '').join('') : String(blocks ?? '')

/** Hooks read a prompt as a string, with the blocks or messages that it came as beside it. */
function completionOf(request: unknown): Fields {
  const { prompt, system } = fieldsOf(request)
  const input = { ...fieldsOf(request) }
  if (Array.isArray(system)) Object.assign(input, { system: textOf(system), systemBlocks: system })
  if (!Array.isArray(prompt)) return input
  if (!prompt.some(one => 'role' in fieldsOf(one))) return { ...input, prompt: textOf(prompt), promptBlocks: prompt }
  return { ...input, prompt: prompt.map(one => textOf(fieldsOf(one).content)).join('\n\n'), promptMessages: prompt }
}

const NO_USAGE = { input_tokens: 0, output_tokens: 0, cache_read_input_tokens: 0, cache_creation_input_tokens: 0 }

/** An aborted completion is a result, where other calls reject. */
async function complete(caller: Caller, event: string, input: unknown, options: unknown): Promise<unknown> {
  const { signal } = fieldsOf(options)
  try {
    return await valueOf(caller, event, input, { signal })
  } catch (error) {
    if (signal instanceof AbortSignal && signal.aborted)
      return { isAnswered: false, reason: 'aborted', usage: NO_USAGE }
    throw error
  }
}

export const MODEL_CALLS: Record<string, Call> = {
  'model.complete': async (caller, request, options) =>
    complete(caller, 'model.complete', completionOf(request), options),
  'model.stream': (caller, request, options) =>
    streamCall(caller, async ({ emit }) => {
      const reply = fieldsOf(await complete(caller, 'model.complete', completionOf(request), options))
      if (reply.isAnswered && reply.text) await emit({ text: reply.text })
      return reply
    }),
  'model.fork': (caller, request, options) => complete(caller, 'model.fork', request, options),
  'model.classify': plainCall('model.classify', (text, labels, options) => ({ text, labels, options })),

  'audio.play': (caller, clip, options) => {
    const { shouldLoop = false, gain, signal } = fieldsOf(options)
    return valueOf(caller, 'audio.play', { clip, shouldLoop, gain }, { signal })
  },
  'audio.speak': (caller, text, options) =>
    valueOf(caller, 'audio.speak', { text, ...pick(options, 'voice') }, pick(options, 'signal')),

  'mcp.call': plainCall('mcp.call', (server, tool, args = {}, options) => ({
    server,
    tool,
    args,
    ...pick(options, 'asApp'),
  })),
  'mcp.connect': (caller, server) =>
    valueOf(caller, 'mcp.connect', { server, provider: { plugin: caller.plugin.id, tier: caller.plugin.tier } }),
}
