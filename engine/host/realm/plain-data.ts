import { isDate } from 'node:util/types'
import { fieldsOf, type Fields } from '../../protocol/fields.ts'
import { copyPlace } from '../../validator/places.ts'
import { HooksError } from '../hooks-error.ts'
import { LIMITS } from '../limits.ts'

/** The named fields that are set. */
export const pick = (value: unknown, names: string): Fields =>
  Object.fromEntries(
    names
      .split(' ')
      .map(name => [name, fieldsOf(value)[name]])
      .filter(([, field]) => field !== undefined),
  )

type Target = { Object: ObjectConstructor; Array: ArrayConstructor }

/**
 * Copies a value into a context, as Claude Code passes one between hooks: like JSON (a Date becomes its text and a Map
 * `{}`), except that `undefined` and NaN survive and a function is an error.
 */
export function copyData(value: unknown, target: Target = globalThis, isFrozen = false, depth = 0): unknown {
  if (typeof value === 'function' || typeof value === 'symbol') {
    throw new HooksError(`not plain data: it holds a ${typeof value}`)
  }
  if (typeof value !== 'object' || value === null) return value
  if (depth > LIMITS.dataDepth) throw new HooksError('not plain data: it holds itself, or is nested too deeply')
  if (Array.isArray(value)) {
    const list = new target.Array<unknown>()
    for (const item of value) list.push(copyData(item, target, isFrozen, depth + 1))
    return isFrozen ? Object.freeze(list) : list
  }
  const keys = Object.keys(value)
  if (keys.length === 0 && isDate(value)) return value.toJSON()
  const copy = new target.Object() as Fields
  for (const key of keys) {
    const field = copyData((value as Fields)[key], target, isFrozen, depth + 1)
    if (key === '__proto__') Object.defineProperty(copy, key, { value: field, enumerable: true })
    else copy[key] = field
  }
  if ('type' in copy) copyPlace(value, copy)
  return isFrozen ? Object.freeze(copy) : copy
}
