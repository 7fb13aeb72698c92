import { Asymmetric, equals, isObject } from './equality.ts'
import { show } from './show.ts'

type Class = abstract new (...args: never[]) => unknown

/** `wants` words what was expected, given the matcher's arguments as they are shown. */
export type Matcher = { wants(shown: string): string; passes(received: unknown, ...args: never[]): boolean }

const matcher = (wants: string, passes: Matcher['passes']): Matcher => ({
  wants: shown => wants.replace('%', () => shown),
  passes,
})

const itemsOf = (value: unknown): unknown[] =>
  Symbol.iterator in Object(value) ? [...(value as Iterable<unknown>)] : []
const isText = (value: unknown): value is string => typeof value === 'string'
const finds = (text: string, pattern: string | RegExp): boolean =>
  isText(pattern) ? text.includes(pattern) : pattern.test(text)

function hasProperty(received: unknown, path: string | string[], ...wanted: unknown[]): boolean {
  let value = received
  for (const key of isText(path) ? path.split('.') : path) {
    if (value === null || value === undefined || !(key in Object(value))) return false
    value = (value as Record<string, unknown>)[key]
  }
  return wanted.length === 0 || equals(value, wanted[0], 'loose')
}

/** What calling a function threw, or what a promise rejected with. Absent when nothing was. */
export type Thrown = { error: unknown } | undefined

function isThrownAs(thrown: unknown, expected?: string | RegExp | Class | { message: string }): boolean {
  if (thrown === undefined || expected === undefined) return thrown !== undefined
  const { error } = thrown as NonNullable<Thrown>
  const message = String(isObject(error) && 'message' in error ? error.message : error)
  if (typeof expected === 'function') return error instanceof expected
  return isText(expected) || 'test' in expected ? finds(message, expected) : message === expected.message
}

/** Exactly Claude Code's matchers: one more here would pass tests that fail there. */
export const MATCHERS: Record<string, Matcher> = {
  toBe: matcher('%', Object.is),
  toEqual: matcher('%', (received, expected) => equals(received, expected, 'loose')),
  toStrictEqual: matcher('%', (received, expected) => equals(received, expected, 'strict')),
  toMatchObject: matcher('at least %', (received, expected) => equals(received, expected, 'partial')),
  toContain: matcher('something that contains %', (received, item) =>
    isText(received) ? isText(item) && received.includes(item) : itemsOf(received).includes(item),
  ),
  toContainEqual: matcher('an item equal to %', (received, item) =>
    itemsOf(received).some(one => equals(one, item, 'loose')),
  ),
  toHaveLength: matcher('a length of %', (received, length) => (received as unknown[] | undefined)?.length === length),
  toHaveProperty: matcher('the property %', hasProperty),
  toBeUndefined: matcher('undefined', received => received === undefined),
  toBeDefined: matcher('anything but undefined', received => received !== undefined),
  toBeNull: matcher('null', received => received === null),
  toBeTruthy: matcher('something truthy', Boolean),
  toBeFalsy: matcher('something falsy', received => !received),
  toBeNaN: matcher('NaN', Number.isNaN),
  toBeGreaterThan: matcher('> %', (received, bound) => (received as number) > bound),
  toBeGreaterThanOrEqual: matcher('>= %', (received, bound) => (received as number) >= bound),
  toBeLessThan: matcher('< %', (received, bound) => (received as number) < bound),
  toBeLessThanOrEqual: matcher('<= %', (received, bound) => (received as number) <= bound),
  toMatch: matcher('a string that matches %', (received, pattern) => isText(received) && finds(received, pattern)),
  toStartWith: matcher(
    'a string that starts with %',
    (received, start) => isText(received) && received.startsWith(start),
  ),
  toEndWith: matcher('a string that ends with %', (received, end) => isText(received) && received.endsWith(end)),
  toBeInstanceOf: matcher('an instance of %', (received, wanted: Class) => received instanceof wanted),
  toThrow: matcher('a throw %', isThrownAs),
}

const isInstance = (value: unknown, wanted: Class): boolean =>
  value !== null &&
  value !== undefined &&
  (wanted === Object ? Object(value) === value : Object(value) instanceof wanted)

export const ASYMMETRIC_MATCHERS = {
  any: (wanted: Class) => new Asymmetric(`any(${wanted.name})`, value => isInstance(value, wanted)),
  anything: () => new Asymmetric('anything()', value => value !== null && value !== undefined),
  stringContaining: (text: string) =>
    new Asymmetric(`stringContaining(${show(text)})`, value => isText(value) && value.includes(text)),
  stringMatching: (pattern: string | RegExp) =>
    new Asymmetric(`stringMatching(${show(pattern)})`, value => isText(value) && new RegExp(pattern).test(value)),
  objectContaining: (shape: object) =>
    new Asymmetric(`objectContaining(${show(shape)})`, value => equals(value, shape, 'partial')),
  arrayContaining: (items: unknown[]) =>
    new Asymmetric(
      `arrayContaining(${show(items)})`,
      value => Array.isArray(value) && items.every(item => value.some(one => equals(one, item, 'loose'))),
    ),
}
