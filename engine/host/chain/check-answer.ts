import { fieldsOf, isFields, type Fields } from '../../protocol/fields.ts'
import { HooksError } from '../hooks-error.ts'
import { pick } from '../realm/plain-data.ts'
import { eventRow } from '../../catalog/events.ts'
import { misfit } from '../../catalog/value-rules.ts'

/** `beneath` is what the plugin's last `next` resolved to, if one did. */
type Context = { input: Fields; beneath: Fields | undefined }

function faultOf(event: string, answer: Fields, { input, beneath }: Context): string | undefined {
  const { answer: shape = {}, isFinal, refusal = isFinal && 'deny' } = eventRow(event)
  const [main = ''] = Object.keys(shape)
  if (refusal === undefined || answer[refusal] === undefined) {
    if (refusal !== undefined && main !== refusal && !(main in answer))
      return `returned neither { ${main} } nor { ${refusal} }`
    const wrong = misfit(shape, answer)
    return wrong && `returned an answer whose ${wrong}`
  }
  if (typeof answer[refusal] !== 'string') return `returned a ${refusal} that is not a string`
  if (refusal === 'deny' && main !== refusal && answer[main] !== undefined && event !== 'config.set') {
    return `returned both { ${main} } and { deny }`
  }
  const isConditional = event.startsWith('store.') && input.ifVersion !== undefined
  const isDone = beneath !== undefined && beneath?.[refusal] === undefined
  if (isDone && (isFinal || isConditional)) return `returned { ${refusal} } after next() had carried it out`
  return undefined
}

/** What a hook beneath left for the model may be added to, and never taken away. */
function lostContext(event: string, answer: Fields, { beneath }: Context): string | undefined {
  if ((event !== 'tool.call' && event !== 'tool.run') || answer.deny !== undefined) return undefined
  const [given, kept] = [beneath?.context, answer.context].map(list => (Array.isArray(list) ? list : []))
  return given!.every(entry => kept!.includes(entry))
    ? undefined
    : 'returned a context without an entry that next() gave'
}

/** Throws when the event does not take this answer. */
export function checkAnswer(event: string, answer: unknown, context: Context): unknown {
  if (!isFields(answer)) {
    if (eventRow(event).otherAnswer?.(answer)) return event === 'command.run' ? {} : answer
    throw new HooksError('returned something that is not a result object')
  }
  const fault = faultOf(event, answer, context) ?? lostContext(event, answer, context)
  if (fault) throw new HooksError(fault)
  if (event !== 'command.run') return answer
  return { ...pick(context.beneath, 'context'), ...pick(answer, 'text context isTextDisplayOnly exitCode ref') }
}

/** Throws when a streaming event does not take this chunk. A plugin's noun streams what it likes. */
export function checkChunk(event: string, chunk: unknown): unknown {
  const tag = eventRow(event).chunkTag
  if (tag && typeof fieldsOf(chunk)[tag] !== 'string') throw new HooksError(`yielded a chunk with no ${tag}`)
  return chunk
}
