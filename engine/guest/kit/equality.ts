import type { Fields } from '../../protocol/fields.ts'

/** A value that stands inside an expected one, and matches by a rule. */
export class Asymmetric {
  readonly text: string
  readonly matches: (received: unknown) => boolean

  constructor(text: string, matches: Asymmetric['matches']) {
    this.text = text
    this.matches = matches
  }
}

/** `loose` ignores undefined properties and prototypes; `partial` also ignores what the expected value leaves out. */
type Mode = 'strict' | 'loose' | 'partial'

export const isObject = (value: unknown): value is Fields => typeof value === 'object' && value !== null
export const tagOf = (value: unknown): string => Object.prototype.toString.call(value).slice(8, -1)

/** Elements are built outside the test's context, so plain objects and lists of any context are of one class. */
function classOf(value: object): unknown {
  const prototype: unknown = Object.getPrototypeOf(value)
  if (Array.isArray(value)) return Array
  return prototype !== null && Object.getPrototypeOf(prototype) === null ? Object : prototype
}

const BY_CONTENT = new Set(['Array', 'Date', 'RegExp', 'Map', 'Set'])

/** Equality as Claude Code's `expect` has it. Among its quirks: two Errors are equal whatever their messages. */
export function equals(received: unknown, expected: unknown, mode: Mode, open: [unknown, unknown][] = []): boolean {
  if (expected instanceof Asymmetric) return expected.matches(received)
  if (Object.is(received, expected)) return true
  if (!isObject(received) || !isObject(expected)) return false
  if (open.some(pair => pair[0] === received && pair[1] === expected)) return true
  if (mode === 'strict' && classOf(received) !== classOf(expected)) return false
  const [tag, expectedTag] = [tagOf(received), tagOf(expected)]
  if (tag !== expectedTag && (BY_CONTENT.has(tag) || BY_CONTENT.has(expectedTag))) return false

  open.push([received, expected])
  const isSame = hasSameContent(received, expected, mode, (one, other) => equals(one, other, mode, open))
  open.pop()
  return isSame
}

function hasSameContent(received: Fields, expected: Fields, mode: Mode, same: (a: unknown, b: unknown) => boolean) {
  const tag = tagOf(received)
  if (tag === 'Date') return Object.is(Number(received), Number(expected))
  if (tag === 'RegExp') return String(received) === String(expected)
  if (BY_CONTENT.has(tag)) {
    const [items, wanted] = [received, expected].map(one => [...(one as unknown as Iterable<unknown>)]) as [
      unknown[],
      unknown[],
    ]
    if (items.length !== wanted.length) return false
    return wanted.every((one, index) =>
      tag === 'Array' ? same(items[index], one) : items.some(item => same(item, one)),
    )
  }
  if (mode === 'partial')
    return Object.keys(expected).every(key => key in received && same(received[key], expected[key]))
  const keysOf = (value: Fields): string[] =>
    Object.keys(value).filter(key => mode === 'strict' || value[key] !== undefined)
  const keys = keysOf(expected)
  return (
    keys.length === keysOf(received).length &&
    keys.every(key => Object.hasOwn(received, key) && same(received[key], expected[key]))
  )
}
