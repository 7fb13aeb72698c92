import type { ValueOf } from '../../catalog/answers.ts'
import type { Fields } from '../../protocol/fields.ts'
import { type Caller, type CallHandlers, type CallOptions, providerOf, refusal, valueOf } from './caller.ts'

const NO_USAGE = { input_tokens: 0, output_tokens: 0, cache_read_input_tokens: 0, cache_creation_input_tokens: 0 }
const ABORTED = { isAnswered: false, reason: 'aborted', usage: NO_USAGE }

/** For the calls that resolve when their signal aborts, where others reject. */
const resolvingOnAbort =
  <Name extends string>(event: Name, result: ValueOf<Name>) =>
  (caller: Caller, input: Fields, { signal, place }: CallOptions): Promise<ValueOf<Name>> =>
    valueOf(caller, event, input, { signal, place }).catch((error: unknown) => {
      if (signal?.aborted) return result
      throw error
    })

const complete = resolvingOnAbort('model.complete', ABORTED)
const play = resolvingOnAbort('audio.play', undefined)

export const MODEL_HANDLERS: CallHandlers = {
  'model.complete': complete,
  'model.stream': async (caller, input, options) => {
    const reply = (await complete(caller, input, options)) ?? {}
    if (reply.isAnswered && reply.text) await options.emit?.({ text: reply.text })
    return reply
  },
  'model.fork': resolvingOnAbort('model.fork', ABORTED),

  'audio.play': (caller, input, options) => {
    if (input.shouldLoop && !options.signal) throw refusal(caller, 'audio.play', 'shouldLoop needs a signal to end it')
    return play(caller, input, options)
  },
  'mcp.connect': (caller, input) => valueOf(caller, 'mcp.connect', { ...input, provider: providerOf(caller) }),
}
