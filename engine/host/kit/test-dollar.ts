import { eventRow } from '../../catalog/events.ts'
import { isFields, type Fields } from '../../protocol/fields.ts'
import { streamCall } from '../calls/caller.ts'
import { mintToolUseId } from '../calls/conversation-calls.ts'
import type { Plugin } from '../chain/chain-types.ts'
import type { Engine } from '../engine.ts'
import { CLASSIC_EVENTS, ENGINE_EVENTS } from '../../catalog/engine-events.ts'
import { HooksError, messageOf } from '../hooks-error.ts'
import { copyData } from '../realm/plain-data.ts'
import { classicEnvelope } from './tool-gate.ts'

type Method = (input: unknown) => Promise<unknown>

export type TestDriver = {
  engine: Engine
  /** The test's own hooks. */
  plugin: Plugin
  /** Loads the plugins, the first time. */
  load(): Promise<void>
  /** Makes work that the test waits for into a promise of its context. */
  hand(work: () => Promise<unknown>): Promise<unknown>
  /** The calls of `$.ui` that stand for a surface or a person. */
  ui: Record<string, Method>
}

const RAISED = [
  ...Object.keys(ENGINE_EVENTS).filter(event => !eventRow(event).isNotInKit),
  ...CLASSIC_EVENTS.filter(name => name !== 'PreToolUse').map(name => `classic.${name}`),
  'telemetry.log',
  'telemetry.mark',
].map(event => event.split('.') as [noun: string, verb: string])

/** What the kit fills in when a test leaves it out. Any other event is passed on as the test wrote it. */
function defaultsOf(engine: Engine, noun: string, verb: string): Fields {
  if (noun === 'classic') return classicEnvelope(engine, verb)
  if (noun === 'tool' && verb === 'call') return { tool_use_id: mintToolUseId(engine) }
  return noun === 'skill' ? { frontmatter: {}, source: 'built-in' } : {}
}

function inputOf(engine: Engine, noun: string, verb: string, given: unknown): Fields {
  if (!isFields(given)) throw new HooksError(`$.${noun}.${verb} in a test takes the whole input of its event`)
  try {
    const input = copyData(given) as Fields
    for (const [name, value] of Object.entries(defaultsOf(engine, noun, verb))) input[name] ??= value
    return input
  } catch (error) {
    throw new HooksError(`$.${noun}.${verb}: its argument is ${messageOf(error)}`)
  }
}

/** A test's `$`, which is the engine's own: each call raises its event over every plugin. */
export function createTestDollar({ engine, plugin, load, hand, ui }: TestDriver): object {
  const dollar: Record<string, Fields> = {}
  for (const [noun, verb] of RAISED) {
    const event = `${noun}.${verb}`
    const raise = async (given: unknown, leg = {}): Promise<unknown> => {
      const input = inputOf(engine, noun, verb, given)
      await load()
      return engine.raise(event, input, leg)
    }
    // Claude Code's kit gives a test the stream's result only as the iterator's last value.
    const stream = (given: unknown): object =>
      Object.defineProperty(
        streamCall({ engine, plugin }, leg => raise(given, leg)),
        'result',
        { value: undefined },
      )
    ;(dollar[noun] ??= {})[verb] = eventRow(event).chunkTag ? stream : (given: unknown) => hand(() => raise(given))
  }
  for (const [verb, method] of Object.entries(ui))
    dollar.ui![verb] = (given: unknown) => hand(() => load().then(() => method(given)))
  return dollar
}
