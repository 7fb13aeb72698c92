import type { Fields } from '../../protocol/fields.ts'
import { copyPlace } from '../../validator/places.ts'

/** `depth` counts lists and objects. Each value counts as one, and so do every 16 characters of a string. */
export type Bounds = { depth: number; values: number }

const CHARACTERS_PER_VALUE = 16

/** Whatever realm it was made in. */
function isPlain(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value)
  return prototype === null || Object.getPrototypeOf(prototype) === null
}

/** A copy of a hook's answer as plain, well-formed data. Throws for what cannot leave the hook, a cycle included. */
export function copyDrawing(answer: Fields, bounds: Bounds): Fields {
  let values = 0
  function copy(value: unknown, depth: number, field?: string): unknown {
    values += typeof value === 'string' ? 1 + value.length / CHARACTERS_PER_VALUE : 1
    if (values > bounds.values) {
      throw new Error(
        `returned a drawing of more than ${bounds.values} values (${CHARACTERS_PER_VALUE} characters count as one). Draw only what shows.`,
      )
    }
    if (typeof value === 'string') return value.toWellFormed()
    if (typeof value === 'bigint') throw new Error('returned a drawing with a BigInt in it. Convert it with String().')
    if (typeof value === 'function' && field !== 'onPress' && field !== 'onEvent') {
      throw new Error('returned a drawing with a function in it. Call the function, and draw what it returns.')
    }
    if (typeof value !== 'object' || value === null) return value
    if (depth > bounds.depth) {
      throw new Error(`returned a drawing that holds itself, or nests more than ${bounds.depth} lists and objects.`)
    }
    if (Array.isArray(value)) {
      const list: unknown[] = []
      for (const item of value) list.push(copy(item, depth + 1))
      return list
    }
    if (!isPlain(value)) {
      const name: unknown = value.constructor?.name
      throw new Error(`returned a drawing with an instance of ${String(name)} in it. Await it, or make it plain data.`)
    }
    const fields: Fields = {}
    for (const key of Object.keys(value)) {
      const item = copy((value as Fields)[key], depth + 1, key)
      if (key === '__proto__') Object.defineProperty(fields, key, { value: item, enumerable: true })
      else fields[key] = item
    }
    return field === 'props' ? fields : copyPlace(value, fields)
  }
  return copy(answer, 1) as Fields
}
