import { fieldsOf, type Fields } from '../../protocol/fields.ts'
import { openDrawing, running } from '../chain/running.ts'
import { messageOf } from '../hooks-error.ts'
import { pick } from '../realm/plain-data.ts'
import { stateKey } from '../state-store.ts'
import { answerOf, originOf, plainCall, raiseAs, refusal, valueOf, type Call, type Caller } from './caller.ts'

const MAX_JSON_LENGTH = 4 * 1024 * 1024

function asJson(caller: Caller, call: string, value: unknown): unknown {
  let text: string | undefined
  try {
    text = JSON.stringify(value)
  } catch (error) {
    throw refusal(caller, call, `the value is not JSON data (${messageOf(error)})`)
  }
  if (text === undefined) throw refusal(caller, call, `the value is not JSON data (${typeof value})`)
  if (text.length > MAX_JSON_LENGTH) throw refusal(caller, call, 'the value is over 4 MiB of JSON')
  return JSON.parse(text)
}

/** A write that may name a version. With one, its answer must say where the version stands. */
export async function conditionalWrite(
  caller: Caller,
  event: string,
  input: Fields,
  options: unknown,
): Promise<unknown> {
  const condition = pick(options, 'ifVersion')
  const value = await valueOf(caller, event, { ...input, ...condition })
  if (condition.ifVersion === undefined) return event.startsWith('store.') ? undefined : value
  if (typeof fieldsOf(value).version !== 'number') throw refusal(caller, event, 'a hook answered with no version')
  return value
}

const getState: Call = async (caller, ref) => {
  const { state } = caller.engine
  const address = pick(ref, 'plugin key id')
  const key = stateKey(address)
  const drawing = openDrawing()
  drawing?.reads.add(key)
  const own = running.getStore()?.dispatch
  const moment = own && !own.isSettled ? (own.moment ??= state.moment) : undefined
  if (drawing && state.read(key, moment).version !== state.read(key).version) drawing.isOutdated = true
  return valueOf(caller, 'state.get', address, { bottom: () => ({ value: state.read(key, moment) }) })
}

const setState: Call = async (caller, ref, value, options) => {
  const { engine, plugin } = caller
  const address = pick(ref, 'plugin key id')
  if (openDrawing()) {
    throw refusal(caller, 'state.set', 'refused while a ui.render hook draws; write from a handler or another event')
  }
  if (address.plugin !== plugin.name) {
    throw refusal(caller, 'state.set', `${stateKey(address)} belongs to ${address.plugin}, which alone may write it`)
  }
  const previous = engine.state.read(stateKey(address)).value
  const write = { ...address, value: asJson(caller, 'state.set', value), ...pick(options, 'ifVersion lasts'), previous }
  const outcome = await valueOf(caller, 'state.set', write)
  // A hook reads its own write, and after a miss the write that beat it.
  const own = running.getStore()?.dispatch
  if (own) own.moment = undefined
  return outcome
}

export const DATA_CALLS: Record<string, Call> = {
  'state.get': getState,
  'state.set': setState,

  'store.get': async (caller, key, options) => {
    if (!fieldsOf(options).isVersioned) return valueOf(caller, 'store.get', { key })
    const { value, version } = await answerOf(caller, 'store.get', { key, isVersioned: true })
    if (typeof version !== 'number') throw refusal(caller, 'store.get', 'a hook answered with no version')
    return { value, version }
  },
  'store.set': async (caller, key, value, options) =>
    conditionalWrite(caller, 'store.set', { key, value: asJson(caller, 'store.set', value) }, options),
  'store.delete': (caller, key, options) => conditionalWrite(caller, 'store.delete', { key }, options),

  'env.get': plainCall('env.get', name => ({ name })),
  'env.set': plainCall('env.set', (name, value) => pick({ name, value }, 'name value')),
  'settings.read': async (caller, args) => {
    const settings = await valueOf(caller, 'settings.read', { ...pick(args, 'source'), layers: [] })
    const { key } = fieldsOf(args)
    return key === undefined ? settings : fieldsOf(settings)[String(key)]
  },
  'config.set': (caller, args) => {
    const filled = caller.engine.options.mode === 'session' && { origin: originOf(caller) }
    return raiseAs(caller, 'config.set', { ...pick(args, 'key value'), ...filled })
  },
  'telemetry.log': async (caller, entry) => {
    await valueOf(caller, 'telemetry.log', { ...fieldsOf(entry), to: fieldsOf(entry).to ?? 'anthropic' })
  },
  'telemetry.mark': async (caller, entry) => {
    await valueOf(caller, 'telemetry.mark', entry)
  },
}
