import { isFields, type Fields, fieldsOf } from '../protocol/fields.ts'
import { LIMITS } from '../protocol/limits.ts'

/** What is wrong, worded to follow the name of the thing that is wrong, and what to do about it. */
export type Objection = { reason: string; fix: string }
/** `accepted` is never set: it carries the type of the values that pass. */
export type ValueRule<Value = unknown> = ((value: unknown) => Objection | undefined) & { readonly accepted?: [Value] }
/** A rule for each field of an object. */
export type Shape = Record<string, ValueRule>
/** An object that fits a shape. */
export type Shaped<Rules extends Shape> = { [Name in keyof Rules]: NonNullable<Rules[Name]['accepted']>[0] }

/** A value in a few characters, for a message. */
export function describe(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value)
  if (Array.isArray(value)) return 'a list'
  if (isFields(value)) return 'an object'
  return typeof value === 'function' || typeof value === 'symbol' ? `a ${typeof value}` : String(value)
}

export function listed(words: readonly string[], conjunction: 'and' | 'or'): string {
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} ${conjunction} ${words.at(-1)}`
}

export const rule =
  <Value = unknown>(
    expected: string,
    accepts: (value: unknown) => boolean,
    fix = 'Give it such a value.',
  ): ValueRule<Value> =>
  value =>
    accepts(value) ? undefined : { reason: `must be ${expected}, not ${describe(value)}`, fix }

export const all =
  <Value>(...rules: [ValueRule<Value>, ...ValueRule[]]): ValueRule<Value> =>
  value => {
    for (const check of rules) {
      const objection = check(value)
      if (objection) return objection
    }
    return undefined
  }

export const anything: ValueRule = () => undefined
export const isWithin = (value: unknown, least: number, most: number): value is number =>
  typeof value === 'number' && value >= least && value <= most

export const boolean = rule<boolean>('true or false', value => typeof value === 'boolean', 'Convert it with Boolean().')
export const onlyTrue = rule<true>('true or absent', value => value === true, 'Pass undefined in place of false.')
export const string = rule<string>('a string', value => typeof value === 'string', 'Convert it with String().')
export const filledString = rule<string>(
  'a string that is not empty',
  value => typeof value === 'string' && value !== '',
)
export const anyNumber = rule<number>('a number', value => typeof value === 'number')
export const callable = rule<() => unknown>('a function', value => typeof value === 'function')

export const oneOf = <const Name extends string>(...names: readonly Name[]): ValueRule<Name> =>
  rule(listed(names.map(describe), 'or'), value => names.includes(value as Name), 'Use one of those.')

export const numberFrom = (least: number, most: number): ValueRule<number> =>
  rule(
    `a number from ${least} to ${most}`,
    value => isWithin(value, least, most),
    'Keep it in that range: a computed value may need Math.max or Math.min.',
  )

export const wholeNumberFrom = (least: number, most = Infinity): ValueRule<number> =>
  rule(
    most === Infinity ? `a whole number, ${least} or more` : `a whole number from ${least} to ${most}`,
    value => Number.isInteger(value) && isWithin(value, least, most),
    'Round it, and keep it in that range.',
  )

export const atMost =
  (length: number): ValueRule =>
  value =>
    (value as string).length > length
      ? { reason: `is longer than ${length} characters`, fix: 'Shorten it.' }
      : undefined

/** U+10EEEE is the placeholder with which terminals place pictures. */
const CONTROL_CHARACTER = /[\u0000-\u0008\u000b\u000c\u000e-\u001f\u007f-\u009f]|\udbfb\udeee/

export const codePointName = (codePoint: number): string => `U+${codePoint.toString(16).toUpperCase().padStart(4, '0')}`

/** A string that a terminal can be given: tab, LF and CR are its only control characters. */
export const text = all(string, value => {
  const found = CONTROL_CHARACTER.exec(value as string)
  if (!found) return undefined
  return {
    reason: `holds the control character ${codePointName(found[0].codePointAt(0)!)} at index ${found.index}`,
    fix: 'Strip escape sequences and control characters from it, and use Text props for colour.',
  }
})

export const filledText = all(
  text,
  rule('more than white space', value => (value as string).trim() !== '', 'Say something in it.'),
)
export const name = all(text, atMost(LIMITS.name))

export const color = rule<string>(
  'a theme key, a colour name or a hex colour of at most 40 characters',
  value => typeof value === 'string' && /^[\w #(),.%-]{1,40}$/.test(value),
  'Write it as "red", "#ff8800" or "rgb(255, 136, 0)".',
)

export const words = rule<string>(
  'a string that is not blank',
  value => typeof value === 'string' && value.trim() !== '',
)
export const finiteNumber = rule<number>('a number', Number.isFinite)
export const wholeNumber = rule<number>('a whole number', Number.isInteger, 'Round it.')
export const count = wholeNumberFrom(0)
export const milliseconds = rule<number>('a non-negative number of milliseconds', value =>
  isWithin(value, 0, Number.MAX_VALUE),
)
export const record = rule<Fields>('an object', isFields)
export const list = rule<unknown[]>('a list', Array.isArray)

export const matching = (expected: string, pattern: RegExp): ValueRule<string> =>
  rule(expected, value => typeof value === 'string' && pattern.test(value))

export const optional =
  <Value>(check: ValueRule<Value>): ValueRule<Value | undefined> =>
  value =>
    value === undefined ? undefined : check(value)

export const nullable =
  <Value>(check: ValueRule<Value>): ValueRule<Value | null> =>
  value =>
    value === null ? undefined : check(value)

/** What passes any of these rules. */
export const either = <Value>(expected: string, ...rules: ValueRule[]): ValueRule<Value> =>
  rule(expected, value => rules.some(check => !check(value)))

/** Checks each item of a list, and names the one at fault. */
export const listOf =
  <Item>(check: ValueRule<Item>, { least = 0, most = Infinity } = {}): ValueRule<Item[]> =>
  value => {
    if (!Array.isArray(value)) return { reason: `must be a list, not ${describe(value)}`, fix: 'Pass an array.' }
    if (value.length < least) return { reason: 'is empty', fix: 'Draw something else when there is nothing to list.' }
    if (value.length > most) return { reason: `has more than ${most} entries`, fix: `Show the first ${most}.` }
    for (const [index, item] of value.entries()) {
      const objection = check(item)
      if (objection) return { ...objection, reason: `entry ${index} ${objection.reason}` }
    }
    return undefined
  }

/** Checks the named fields of an object, and names the first at fault. Other fields may be anything. */
export const shaped =
  <Rules extends Shape>(shape: Rules): ValueRule<Shaped<Rules>> =>
  value => {
    if (!isFields(value)) return record(value)
    for (const name in shape) {
      const objection = shape[name]!(value[name])
      if (objection) return { ...objection, reason: `${name} ${objection.reason}` }
    }
    return undefined
  }

/** What is wrong with the first field that does not fit, as `NAME must be …`. */
export const misfit = (shape: Shape | undefined, value: unknown): string | undefined =>
  shape && shaped(shape)(fieldsOf(value))?.reason
