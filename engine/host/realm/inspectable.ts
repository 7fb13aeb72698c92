import { inspect } from 'node:util'
import { isDate, isNativeError } from 'node:util/types'
import { readThrown } from '../hooks-error.ts'

/** Deeper than this, `console.log` only names a value's kind. */
const SHOWN_DEPTH = 2

const shownAs = (text: string): object => ({ [inspect.custom]: () => text })

/**
 * A value for `console` to print. Node names an object by a `constructor` that is no accessor, and garbles the objects,
 * functions, dates and errors of a frozen context, whose `constructor` is one.
 */
export function inspectable(value: unknown, depth = 0): unknown {
  if (typeof value === 'function') return shownAs(`[Function: ${value.name}]`)
  if (typeof value !== 'object' || value === null) return value
  if (isDate(value)) return new Date(value)
  if (isNativeError(value)) {
    const { name, message } = readThrown(value)
    return shownAs(`${name}: ${message}`)
  }
  const inner = (one: unknown): unknown => (depth > SHOWN_DEPTH ? null : inspectable(one, depth + 1))
  if (Array.isArray(value)) return value.map(inner)
  if (Object.prototype.toString.call(value) !== '[object Object]') return value
  return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, inner(one)]))
}
