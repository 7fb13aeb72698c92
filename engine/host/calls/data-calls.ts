import { fieldsOf, type Fields } from '../../protocol/fields.ts'
import { openDrawing, running } from '../chain/running.ts'
import { stateKey } from '../state-store.ts'
import { answerOf, askFloor, type Caller, type CallHandlers, originOf, raiseAs, refusal, valueOf } from './caller.ts'

/** A write that may name a version. With one, its answer must say where the version stands. */
export const conditionalWrite =
  (event: string) =>
  async (caller: Caller, input: { ifVersion: number | undefined }): Promise<unknown> => {
    const value = await valueOf(caller, event, input)
    if (input.ifVersion === undefined) return event.startsWith('store.') ? undefined : value
    if (typeof fieldsOf(value).version !== 'number') throw refusal(caller, event, 'a hook answered with no version')
    return value
  }

const isLive = ({ engine }: Caller): boolean => engine.options.mode === 'session'

export const DATA_HANDLERS: CallHandlers = {
  'state.get': (caller, address) => {
    if (address.plugin === 'engine' && isLive(caller)) return valueOf(caller, 'state.get', address)
    const { state } = caller.engine
    const key = stateKey(address)
    const drawing = openDrawing()
    drawing?.reads.add(key)
    const own = running.getStore()?.dispatch
    const moment = own && !own.isSettled ? (own.moment ??= state.moment) : undefined
    if (drawing && state.read(key, moment).version !== state.read(key).version) drawing.isOutdated = true
    return valueOf(caller, 'state.get', address, { bottom: () => ({ value: state.read(key, moment) }) })
  },

  'state.set': async (caller, write) => {
    const { engine, plugin } = caller
    if (openDrawing()) {
      throw refusal(caller, 'state.set', 'refused while a ui.render hook draws; write from a handler or another event')
    }
    if (write.plugin !== plugin.name) {
      throw refusal(caller, 'state.set', `${stateKey(write)} belongs to ${write.plugin}, which alone may write it`)
    }
    const outcome = await valueOf(caller, 'state.set', { ...write, previous: engine.state.read(stateKey(write)).value })
    // A hook reads its own write, and after a miss the write that beat it.
    const own = running.getStore()?.dispatch
    if (own) own.moment = undefined
    return outcome
  },

  'store.get': async (caller, input) => {
    const { value, version } = await answerOf(caller, 'store.get', input)
    if (!input.isVersioned) return value
    if (typeof version !== 'number') throw refusal(caller, 'store.get', 'a hook answered with no version')
    return { value, version }
  },
  'store.set': conditionalWrite('store.set'),
  'store.delete': conditionalWrite('store.delete'),

  'settings.read': async (caller, { key, ...input }) => {
    const isHeard = isLive(caller) && caller.engine.hears('settings.read')
    const layers = isHeard ? await askFloor(caller, 'settings.layers', input) : []
    const settings = (await valueOf(caller, 'settings.read', { ...input, layers })) as Fields
    if (key === undefined) return settings
    return Object.hasOwn(settings, key) ? settings[key] : undefined
  },

  'config.set': async (caller, input) => {
    if (!isLive(caller)) return raiseAs(caller, 'config.set', input)
    const row = ((await askFloor(caller, 'config.list', {})) as Fields[]).find(({ key }) => key === input.key)
    if (!row) throw refusal(caller, 'config.set', `no setting has the key "${input.key}"; $.config.list() has them all`)
    return raiseAs(caller, 'config.set', {
      ...input,
      previous: row.value,
      provider: row.provider,
      origin: originOf(caller),
    })
  },

  'telemetry.log': async (caller, entry) => void (await valueOf(caller, 'telemetry.log', entry)),
  'telemetry.mark': async (caller, entry) => void (await valueOf(caller, 'telemetry.mark', entry)),
}
