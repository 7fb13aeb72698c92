import type { AnswerOf, ValueOf } from '../../catalog/answers.ts'
import type { CallName, InputOf } from '../../catalog/calls.ts'
import { fieldsOf, type Fields } from '../../protocol/fields.ts'
import { Abort } from '../chain/abort.ts'
import type { DispatchOptions, Emit, Plugin } from '../chain/chain-types.ts'
import { isInHook, running } from '../chain/running.ts'
import { Source, streamView } from '../chain/stream.ts'
import type { Engine } from '../engine.ts'
import { HooksError, messageOf } from '../hooks-error.ts'
import { copyData } from '../realm/plain-data.ts'

/** Whose `$` a call was made on. */
export type Caller = { engine: Engine; plugin: Plugin }

/** A method of `$`. One that returns a promise of ours is awaited; anything else is handed to the mod as it is. */
export type Call = (caller: Caller, ...args: unknown[]) => unknown

export type CallOptions = DispatchOptions & { signal?: AbortSignal }

/** The calls that do more than their rows say. Each gets its checked input, and the arguments as the mod gave them. */
export type CallHandlers = {
  [Name in CallName]?: (caller: Caller, input: InputOf<Name>, options: CallOptions, args: unknown[]) => unknown
}

/** A result that is not plain data, and reaches the mod uncopied. */
export class Lent {
  readonly value: unknown

  constructor(value: unknown) {
    this.value = value
  }
}

export const refusal = ({ plugin }: Caller, call: string, reason: string): HooksError =>
  new HooksError(`${plugin.name}: $.${call}: ${reason}`)

export const originOf = ({ plugin }: Caller): Fields => ({ kind: 'plugin', name: plugin.name })
export const providerOf = ({ plugin }: Caller): Fields => ({ plugin: plugin.id, tier: plugin.tier })

function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal, abort: Abort): Promise<Result> {
  return new Promise((resolve, reject) => {
    const stop = (): void => {
      reject(signal.reason)
      abort.abort()
    }
    signal.addEventListener('abort', stop)
    void work.then(resolve, reject).finally(() => signal.removeEventListener('abort', stop))
  })
}

/** Raises an event as this plugin, and gives the hooks' answer whole. */
export async function raiseAs<Name extends string>(
  caller: Caller,
  event: Name,
  input: unknown,
  options: CallOptions = {},
): Promise<AnswerOf<Name>> {
  const { signal, abort = new Abort(), ...rest } = options
  let data: Fields
  try {
    data = fieldsOf(copyData(input))
  } catch (error) {
    throw refusal(caller, event, `its argument is ${messageOf(error)}`)
  }
  signal?.throwIfAborted()
  const { engine, plugin } = caller
  // Outside a hook, Claude Code passes over every hook of the caller's.
  const plugins = isInHook() ? undefined : engine.plugins.filter(other => other !== plugin)
  if (plugins && plugin.hooks.some(({ pattern }) => pattern === event)) {
    const why = 'it was called from a handler or a timer, and not from a hook that has yet to answer'
    engine.reports.debug('hooks', `${plugin.name}: its own ${event} hooks do not hear its $.${event}: ${why}`)
  }
  const work = engine.raise(event, data, { plugins, ...rest, abort, origin: plugin })
  return signal ? untilAborted(work, signal, abort) : work
}

/** The whole `{ value }` answer of a call. Rejects on `{ deny }`. */
export async function answerOf(caller: Caller, event: string, input: unknown, options?: CallOptions): Promise<Fields> {
  const answer = await raiseAs(caller, event, input, options)
  if (answer.deny !== undefined) throw refusal(caller, event, String(answer.deny))
  return answer
}

export const valueOf = async <Name extends string>(
  caller: Caller,
  event: Name,
  input: unknown,
  options?: CallOptions,
): Promise<ValueOf<Name>> => (await answerOf(caller, event, input, options)).value as ValueOf<Name>

/** Asks the floor directly, for a call that no hook hears. */
export async function askFloor(
  { engine, plugin }: Caller,
  event: string,
  input: Fields,
  abort = new Abort(),
  place?: CallOptions['place'],
): Promise<unknown> {
  const leg = { abort, trace: [] }
  const answer = fieldsOf(await engine.answer({ event, input: copyData(input) as Fields, origin: plugin, place, leg }))
  return 'value' in answer ? answer.value : answer
}

/** For a call that returns nothing: a refusal only reaches the debug log. */
export function quietly({ engine, plugin }: Caller, call: string, work: Promise<unknown>): void {
  work.catch(error => engine.reports.debug('hooks', `$.${call} (${plugin.name}) failed: ${messageOf(error)}`, 'warn'))
}

/** The `signal` of a call's options. */
export function signalIn(caller: Caller, call: string, options: unknown): AbortSignal | undefined {
  const signal = fieldsOf(options).signal ?? undefined
  if (signal === undefined || signal instanceof AbortSignal) return signal
  throw refusal(caller, call, 'signal must be an AbortSignal')
}

/** A call that streams. It starts at the first pull, and leaving the loop cancels it. */
export function streamCall(
  { engine, plugin }: Caller,
  start: (leg: { emit: Emit; abort: Abort }) => Promise<unknown>,
): object {
  const abort = new Abort()
  const self = running.getStore()
  const cross = (): Promise<void> => engine.cross(plugin)
  const source = new Source(emit =>
    running.run(self, () => start({ abort, emit: chunk => cross().then(() => emit(chunk)) }).finally(cross)),
  )
  const onClose = (): void => {
    abort.abort()
    source.abandon()
  }
  return streamView(source, plugin.realm, { onPull: pull => self?.budget.pauseFor(pull), onClose })
}
