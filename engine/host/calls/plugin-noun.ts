import { isGeneratorFunction } from 'node:util/types'
import { fieldsOf, isFields, type Fields } from '../../protocol/fields.ts'
import type { Bottom, Plugin } from '../chain/chain-types.ts'
import type { Engine } from '../engine.ts'
import { HooksError } from '../hooks-error.ts'
import { copyData } from '../realm/plain-data.ts'
import { streamCall, valueOf, type Call } from './caller.ts'
import { bindCall } from './dollar.ts'

type Noun = { name: string; provider: Plugin; methods: Fields }
type Method = (input: unknown, call: { signal: AbortSignal }) => unknown

function callOf({ name, provider, methods }: Noun, verb: string, method: Method): Call {
  const event = `${name}.${verb}`
  const streams = isGeneratorFunction(method)
  return (caller, input = {}, options) => {
    // An event is an object, so any other argument reaches the method past the hooks.
    const argumentOf = (fields: Fields): unknown => provider.realm.adopt(isFields(input) ? fields : input)
    const bottom: Bottom = async (fields, { abort, emit }) => {
      const result = await method.call(methods, argumentOf(fields), { signal: abort.signal })
      if (!streams) return { value: copyData(result) }
      const chunks = result as AsyncGenerator
      for (;;) {
        const { done, value } = await (abort.isAborted ? chunks.return(undefined) : chunks.next())
        if (done) return { value: copyData(value) }
        await emit?.(copyData(value))
      }
    }
    const given = fieldsOf(options).signal
    const signal = given instanceof AbortSignal ? given : undefined
    if (streams) return streamCall(caller, leg => valueOf(caller, event, input, { ...leg, bottom, signal }))
    return valueOf(caller, event, input, { bottom, signal })
  }
}

/** A noun that an `engine.create` hook added, as one plugin holds it: each method is an event. */
export function createNoun(engine: Engine, plugin: Plugin, noun: Noun): object {
  const members = Object.entries(noun.methods).map(([verb, member]) => [
    verb,
    typeof member === 'function'
      ? bindCall({ engine, plugin }, callOf(noun, verb, member as Method))
      : plugin.realm.adopt(member, true),
  ])
  return Object.freeze(Object.fromEntries(members))
}

/** Stands in for a noun that a managed plugin left out of `$`. */
export function withheldNoun({ name: plugin, realm }: Plugin, noun: string): object {
  const refuse = (verb: string): Promise<unknown> =>
    realm.adoptPromise(
      Promise.reject(new HooksError(`${plugin}: $.${noun}.${verb}: an engine.create hook withheld $.${noun}`)),
    )
  return new Proxy({}, { get: (_, verb) => () => refuse(String(verb)) })
}
