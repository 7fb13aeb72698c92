import { HooksError } from '../hooks-error.ts'
import { fieldsOf, isRecord, type Fields } from '../realm/plain-data.ts'
import { ruleOf } from './event-rules.ts'
import { misfit } from './kinds.ts'

type Context = { input: Fields; isAfterNext: boolean }

/** The events whose result is not always an object. */
const OTHER_RESULTS: Record<string, (answer: unknown) => boolean> = {
  'vcs.detect': answer => answer === null,
  'vcs.list': Array.isArray,
  // Claude Code reads the fields off whatever it is given here, so a bare string is an answer with no text.
  'command.run': answer => answer !== null,
}

function faultOf(event: string, answer: Fields, { input, isAfterNext }: Context): string | undefined {
  const { answer: shape = {}, refusal, isFinal } = ruleOf(event)
  const [main = ''] = Object.keys(shape)
  if (refusal === undefined) return misfit(shape, answer)?.replace(/^/, 'returned an answer whose ')
  if (answer[refusal] === undefined) {
    if (!(main in answer)) return `returned neither { ${main} } nor { ${refusal} }`
    return misfit(shape, answer)?.replace(/^/, 'returned an answer whose ')
  }
  if (typeof answer[refusal] !== 'string') return `returned a ${refusal} that is not a string`
  if (refusal === 'deny' && answer[main] !== undefined && event !== 'config.set') {
    return `returned both { ${main} } and { deny }`
  }
  const isConditional = event.startsWith('store.') && input.ifVersion !== undefined
  if (isAfterNext && (isFinal || isConditional)) return `returned { ${refusal} } after next() had carried it out`
  return undefined
}

/** Throws when the event does not take this answer. */
export function checkAnswer(event: string, answer: unknown, context: Context): unknown {
  if (!isRecord(answer)) {
    if (OTHER_RESULTS[event]?.(answer)) return event === 'command.run' ? fieldsOf(answer) : answer
    throw new HooksError('returned something that is not a result object')
  }
  const fault = faultOf(event, answer, context)
  if (fault) throw new HooksError(fault)
  return answer
}
