import { fieldsOf, isFields } from '../protocol/fields.ts'

/** What a field must be: in words for the message, and as a test. */
export type Kind = { words: string; fits(value: unknown): boolean }
export type Shape = Record<string, Kind>

export const kind = (words: string, fits: Kind['fits']): Kind => ({ words, fits })

export const anything = kind('any value', () => true)
export const text = kind('a string', value => typeof value === 'string')
export const filledText = kind('a non-empty string', value => typeof value === 'string' && value.trim() !== '')
export const flag = kind('true or false', value => typeof value === 'boolean')
export const number = kind('a number', value => typeof value === 'number' && Number.isFinite(value))
export const record = kind('an object', isFields)
export const list = kind('a list', Array.isArray)
export const count = kind('a whole number from 0', value => Number.isSafeInteger(value) && (value as number) >= 0)
export const size = kind('a whole number from 1', value => count.fits(value) && value !== 0)
export const wait = kind('a non-negative number of milliseconds', value => number.fits(value) && (value as number) >= 0)

export const oneOf = (...choices: unknown[]): Kind => kind(choices.join(' or '), value => choices.includes(value))
export const listOf = ({ words, fits }: Kind): Kind =>
  kind(`a list, each ${words}`, value => Array.isArray(value) && value.every(fits))
export const optional = ({ words, fits }: Kind): Kind =>
  kind(`${words}, or left out`, value => value === undefined || fits(value))
export const nullable = ({ words, fits }: Kind): Kind =>
  kind(`${words} or null`, value => value === null || fits(value))
export const shaped = (shape: Shape): Kind =>
  kind(`{ ${Object.keys(shape).join(', ')} }`, value => isFields(value) && misfit(shape, value) === undefined)

/** The first field that is not as the shape has it, as `NAME must be …`. */
export function misfit(shape: Shape | undefined, value: unknown): string | undefined {
  for (const name in shape)
    if (!shape[name]!.fits(fieldsOf(value)[name])) return `${name} must be ${shape[name]!.words}`
  return undefined
}
