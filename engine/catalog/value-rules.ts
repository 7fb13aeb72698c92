import { isFields } from '../protocol/fields.ts'
import { LIMITS } from '../protocol/limits.ts'

/** What is wrong, worded to follow the name of the thing that is wrong, and what to do about it. */
export type Objection = { reason: string; fix: string }
export type ValueRule = (value: unknown) => Objection | undefined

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
  (expected: string, accepts: (value: unknown) => boolean, fix = 'Give it such a value.'): ValueRule =>
  value =>
    accepts(value) ? undefined : { reason: `must be ${expected}, not ${describe(value)}`, fix }

export const all =
  (...rules: ValueRule[]): ValueRule =>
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

export const boolean = rule('true or false', value => typeof value === 'boolean', 'Convert it with Boolean().')
export const onlyTrue = rule('true or absent', value => value === true, 'Pass undefined in place of false.')
export const string = rule('a string', value => typeof value === 'string', 'Convert it with String().')
export const filledString = rule('a string that is not empty', value => typeof value === 'string' && value !== '')
export const anyNumber = rule('a number', value => typeof value === 'number')
export const callable = rule('a function', value => typeof value === 'function')

export const oneOf = (...names: string[]): ValueRule =>
  rule(listed(names.map(describe), 'or'), value => names.includes(value as string), 'Use one of those.')

export const numberFrom = (least: number, most: number): ValueRule =>
  rule(
    `a number from ${least} to ${most}`,
    value => isWithin(value, least, most),
    'Keep it in that range: a computed value may need Math.max or Math.min.',
  )

export const wholeNumberFrom = (least: number, most = Infinity): ValueRule =>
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

export const color = rule(
  'a theme key, a colour name or a hex colour of at most 40 characters',
  value => typeof value === 'string' && /^[\w #(),.%-]{1,40}$/.test(value),
  'Write it as "red", "#ff8800" or "rgb(255, 136, 0)".',
)
