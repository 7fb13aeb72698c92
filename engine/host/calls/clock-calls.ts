import { Abort } from '../chain/abort.ts'
import { running } from '../chain/running.ts'
import { messageOf, Unloaded } from '../hooks-error.ts'
import { type Caller, type CallHandlers, refusal, valueOf } from './caller.ts'

const timer =
  (event: 'clock.after' | 'clock.every'): CallHandlers[typeof event] =>
  (caller, { ms }, _, [, callback]) => {
    const { engine, plugin } = caller
    if (typeof callback !== 'function') throw refusal(caller, event, 'its second argument must be a function')
    const input = { ms: event === 'clock.every' ? Math.max(1, ms) : ms }
    const abort = new Abort()
    const run = async (): Promise<void> => {
      do {
        const wait = valueOf(caller, event, input, { abort })
        await (engine.options.paceTimer?.(event, wait) ?? wait)
        const isReplaced = event === 'clock.every' && !engine.plugins.includes(plugin)
        if (abort.isAborted || engine.isClosed || isReplaced) return
        engine.reports.guard(plugin.name, `$.${event}`, callback as () => unknown)
      } while (event === 'clock.every' && !abort.isAborted)
    }
    run().catch(error => {
      if (!abort.isAborted && !plugin.life.isAborted)
        engine.reports.debug('hooks', `$.${event} (${plugin.name}) ended: ${messageOf(error)}`, 'warn')
    })
    return Object.freeze({ cancel: () => abort.abort() })
  }

/** So a sleep that is left running, with nothing to catch it, fails the test's file. */
function untilTestEnds({ engine, plugin }: Caller, sleep: Promise<unknown>): Promise<void> {
  return new Promise((resolve, reject) => {
    if (engine.isClosed) return
    const fix = 'Move the clock past it before the test ends, or catch its rejection'
    const stop = engine.closing.onAbort(() =>
      reject(new Unloaded(`${plugin.name}: $.clock.sleep outlasted its test. ${fix}.`)),
    )
    void sleep.then(() => resolve(), reject).finally(stop)
  })
}

export const CLOCK_HANDLERS: CallHandlers = {
  'clock.sleep': async (caller, input, options) => {
    const sleep = valueOf(caller, 'clock.sleep', input, options)
    if (caller.engine.options.mode === 'test') return untilTestEnds(caller, sleep)
    const budget = running.getStore()?.budget
    if (budget) caller.engine.options.onSleep?.(budget, input.ms, sleep)
    await sleep.catch((error: unknown) => {
      throw options.signal?.aborted ? refusal(caller, 'clock.sleep', 'its signal aborted') : error
    })
  },
  'clock.after': timer('clock.after'),
  'clock.every': timer('clock.every'),
}
