import { type Fields, isFields } from '../../protocol/fields.ts'
import * as is from '../value-rules.ts'
import { optional, type Shape, type ValueRule } from '../value-rules.ts'

const RAW_COLOR = /^(#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})|(rgb|hsl)a?\(([\d\s.,%/+-]|deg)+\))$/i
export const isRawColor = (value: unknown): boolean =>
  typeof value === 'string' && value.length <= 64 && RAW_COLOR.test(value)

/** The design system's colours that carry a meaning. */
export const MEANINGS = ['accent', 'danger', 'success', 'warning', 'pro'] as const

/** The names that a still ground may use. */
export const COLOR_ROLES = [
  ...[0, 1, 2, 3].map(level => `surface-${level}`),
  ...['primary', 'secondary', 'muted', 'disabled'].map(kind => `text-${kind}`),
  ...'fill-primary on-primary border border-strong border-stronger'.split(' '),
  ...MEANINGS.flatMap(meaning => ['fill', 'text', 'bg', 'on', 'border'].map(use => `${use}-${meaning}`)),
]

/** A palette sets these itself, and `style` may use them. */
export const MESSAGE_COLORS = ['bg-user-message', 'text-user-message', 'bg-assistant-message', 'text-assistant-message']

export const colorAmong = (names: string[]): ValueRule<string> =>
  is.rule(
    'a hex, rgb() or hsl() colour, "transparent" or a role such as "text-primary"',
    value => isRawColor(value) || value === 'transparent' || names.includes(value as string),
  )

export const between = (least: number, most: number) => optional(is.numberFrom(least, most))

/** A rule on a value that has passed those before it. */
export const provided =
  <Value>(holds: (value: Value) => unknown, reason: string): ValueRule =>
  value =>
    holds(value as Value) ? undefined : { reason, fix: 'Correct it.' }

/** An object with these fields and no other. */
export const only = (shape: Shape): ValueRule =>
  is.all<unknown>(is.shaped(shape), value => {
    const stray = Object.keys(value as Fields).find(name => !Object.hasOwn(shape, name))
    const known = is.listed(Object.keys(shape), 'and')
    return stray === undefined
      ? undefined
      : { reason: `has no ${is.describe(stray)}: it takes ${known}`, fix: 'Take it out.' }
  })

export const listFrom = (least: number, most: number, check: ValueRule): ValueRule =>
  is.all<unknown>(
    is.list,
    provided<unknown[]>(
      ({ length }) => length >= least && length <= most,
      `must have ${least === most ? least : `${least} to ${most}`} entries`,
    ),
    is.listOf(check),
  )

/** One rule for a list, and another for anything else. */
export const oneOrList =
  (one: ValueRule, list: ValueRule): ValueRule =>
  value =>
    (Array.isArray(value) ? list : one)(value)

export const objectOr =
  (plain: ValueRule, object: ValueRule): ValueRule =>
  value =>
    (isFields(value) ? object : plain)(value)

const UNSAFE_KEYS = ['__proto__', 'constructor', 'prototype']

/** Plain JSON of at most so many values, lists and objects counted. */
export const jsonOf =
  (mostValues: number, mostCharacters = Infinity): ValueRule =>
  data => {
    const object = (reason: string) => ({ reason, fix: 'Keep it to small, plain JSON.' })
    const values = [data]
    for (const value of values) {
      if (values.length > mostValues) return object(`holds more than ${mostValues} values`)
      if (typeof value === 'object' && value !== null) {
        const unsafe = Object.keys(value).find(key => UNSAFE_KEYS.includes(key))
        if (unsafe) return object(`has a key named ${unsafe}`)
        for (const item of Array.isArray(value) ? value : Object.values(value)) values.push(item)
      } else if (!(value === null || typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value)))
        return object(`holds ${is.describe(value)}, which is not JSON`)
    }
    return JSON.stringify(data).length > mostCharacters
      ? object(`is over ${mostCharacters} characters long`)
      : undefined
  }
