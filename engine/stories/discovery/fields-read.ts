import type { Fields } from '../../protocol/fields.ts'
import { sampleText } from '../../world/stub-model/sample-values.ts'

/** Fields of an event or of a call's outcome, which are no part of the data that it carries. */
const ENVELOPE = /^(tool|tool_\w+|agentId|props|surface|requestId|args|origin|answer|deny|result|length|(is)?error)$/i
const AS_LIST = /^\??(\.(map|flatMap|filter|some|forEach|join)\b|\[)/

/** A made-up value for each field that the code reads from anything with one of these names, given as a pattern. */
export function fieldsRead(code: string, names: string): Fields {
  const reads = [...code.matchAll(new RegExp(`\\b(?:${names})\\??\\.(\\w+)\\b(?!\\()(?=(.{0,12}))`, 'g'))]
  const isList = (field: string): boolean => reads.some(([, name, use = '']) => name === field && AS_LIST.test(use))
  return Object.fromEntries(
    reads
      .filter(([, name = '']) => !ENVELOPE.test(name))
      .map(([, name = '']) => [name, isList(name) ? [] : sampleText([name])]),
  )
}

/** The same for what the code gets out of `JSON.parse`. */
export function fieldsParsed(code: string): Fields {
  const targets = [...code.matchAll(/(?:\b(\w+)|\{([\w, ]{1,200})\}) = JSON\.parse\(/g)]
  const taken = targets.flatMap(([, , list]) => list?.match(/\w+/g) ?? [])
  return Object.assign(
    Object.fromEntries(taken.map(name => [name, sampleText([name])])),
    ...targets.map(([, name]) => name && fieldsRead(code, name)),
  ) as Fields
}
