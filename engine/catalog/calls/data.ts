import { boundedData } from '../bounded-data.ts'
import * as is from '../value-rules.ts'
import { optional } from '../value-rules.ts'
import { call, ifFitting, MAX_PAYLOAD, NO_ARGUMENTS, reading, ifNamed } from './call-row.ts'

/** From the lowest precedence to the highest. */
const SETTINGS_SOURCES = ['user', 'project', 'local', 'flag', 'policy'] as const

/** Variables that only whatever starts Claude Code may set. Each was offered to it, so there may be more. */
const LAUNCH_ONLY = ['CLAUDE_CODE_ENTRYPOINT', 'CLAUDE_CODE_SESSION_ID', 'CLAUDE_CODE_REMOTE']

/** A value is kept as JSON, so a Date comes back as its text. */
function throughJson(value: unknown): unknown {
  let text: string | undefined
  try {
    text = JSON.stringify(value)
  } catch (error) {
    throw new Error(`the value is not JSON data (${(error as Error).message})`)
  }
  if (text === undefined) throw new Error(`the value is not JSON data (${typeof value})`)
  if (text.length > MAX_PAYLOAD) throw new Error('the value is over 4 MiB of JSON')
  return JSON.parse(text)
}

const value = reading(throughJson, is.anything)
const ifVersion = ifNamed(is.count)
const key = is.filledString
const storeKeyFault = (input: unknown): string | undefined => is.misfit({ key: is.atMost(256) }, input)
const withoutNul = is.matching('a string with no NUL in it', /^[^\0]*$/)
const address = { plugin: withoutNul, key: withoutNul, id: optional(withoutNul) }
const waits = { ms: is.milliseconds }
const timer = call({ takes: 'ms', fields: waits, returns: 'at once' })

const recordName = is.matching('up to 64 small letters, digits and _, starting with a letter', /^[a-z][a-z\d_]{0,63}$/)
const attributeText = is.all(is.string, is.atMost(1024))
const attribute = is.either(
  'a number, a boolean, a string of up to 1024 characters, or a list of up to 32 of those strings',
  is.finiteNumber,
  is.boolean,
  attributeText,
  is.listOf(attributeText, { most: 32 }),
)

/** What a mod keeps and looks up: values, settings, variables, the time and telemetry. */
export const DATA_CALLS = {
  'store.get': call({ takes: 'key ...', fields: { key, isVersioned: ifFitting(is.onlyTrue) }, live: storeKeyFault }),
  'store.set': call({ takes: 'key value ...', fields: { key, value, ifVersion }, live: storeKeyFault }),
  'store.delete': call({ takes: 'key ...', fields: { key, ifVersion }, live: storeKeyFault }),
  'store.keys': NO_ARGUMENTS,

  'state.get': call({ fields: address, event: { pins: 'plugin key id' } }),
  'state.set': call({
    takes: 'args value ...',
    fields: { ...address, value, ifVersion: optional(is.count), lasts: optional(is.oneOf('transcript')) },
    check: input => (input.lasts ? is.misfit({ value: boundedData }, input) : undefined),
    event: { pins: 'plugin key id', isFinal: true },
  }),

  'clock.now': NO_ARGUMENTS,
  'clock.sleep': call({ takes: 'ms', fields: waits, signalAt: 1, endsWithHook: true }),
  'clock.after': timer,
  'clock.every': timer,

  'settings.read': call({
    takes: 'args?',
    fields: { source: optional(is.oneOf(...SETTINGS_SOURCES)), key: optional(is.string) },
    event: { keeps: 'source', answer: { value: is.record } },
  }),
  'env.get': call({ takes: 'name', fields: { name: is.string }, event: { pins: 'name' } }),
  'env.set': call({
    takes: 'name value',
    fields: { name: is.string, value: optional(withoutNul) },
    live: ({ name }) => (LAUNCH_ONLY.includes(name) ? `${name} is set only by what starts Claude Code` : undefined),
    event: { pins: 'name', isFinal: true },
  }),

  'telemetry.log': call({
    fields: {
      to: reading((to = 'anthropic') => to, is.oneOf('anthropic', 'collector')),
      event: is.anything,
      props: is.anything,
      attributes: is.anything,
    },
    check: input => {
      if (input.to !== 'collector') return undefined
      const { attributes = {} } = input
      const each = Object.fromEntries(Object.keys(attributes ?? {}).map(name => [name, attribute]))
      return is.misfit({ event: recordName, attributes: is.shaped(each) }, { ...input, attributes })
    },
    event: { keeps: 'to' },
  }),
  'telemetry.mark': call({
    fields: { feature: is.anything, kind: is.anything, reason: is.anything, props: is.anything },
  }),
}
