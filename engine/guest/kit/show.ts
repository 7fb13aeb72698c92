import { Asymmetric, isObject, tagOf } from './equality.ts'

const LINE_WIDTH = 72
const MAX_LENGTH = 4_000
const MAX_DEPTH = 12
const MAX_ITEMS = 100

function layOut(open: string, parts: string[], close: string, indent: string): string {
  const gap = close === '}' && parts.length > 0 ? ' ' : ''
  const line = `${open}${gap}${parts.join(', ')}${gap}${close}`
  if (line.length <= LINE_WIDTH && !line.includes('\n')) return line
  return `${open}\n${parts.map(part => `${indent}  ${part},\n`).join('')}${indent}${close}`
}

function write(value: unknown, above: unknown[]): string {
  if (typeof value === 'string') return JSON.stringify(value)
  if (typeof value === 'bigint') return `${value}n`
  if (typeof value === 'function') return `[function ${value.name}]`
  if (!isObject(value)) return Object.is(value, -0) ? '-0' : String(value)
  if (value instanceof Asymmetric) return value.text
  if (above.includes(value)) return '[circular]'
  if (above.length > MAX_DEPTH) return '…'
  const tag = tagOf(value)
  if (tag === 'RegExp' || tag === 'Error') return String(value)
  if (tag === 'Date') return `Date(${JSON.stringify(value)})`

  const indent = '  '.repeat(above.length)
  const inner = (one: unknown): string => write(one, [...above, value])
  const listed = <Item>(items: Item[], part: (item: Item) => string): string[] => [
    ...items.slice(0, MAX_ITEMS).map(item => part(item)),
    ...(items.length > MAX_ITEMS ? [`… ${items.length - MAX_ITEMS} more`] : []),
  ]
  if (Symbol.iterator in value) {
    return layOut(tag === 'Array' ? '[' : `${tag} [`, listed([...(value as Iterable<unknown>)], inner), ']', indent)
  }
  const field = (key: string): string => `${/^[\w$]+$/.test(key) ? key : JSON.stringify(key)}: ${inner(value[key])}`
  return layOut('{', listed(Object.keys(value), field), '}', indent)
}

/** A value as a failure shows it. */
export function show(value: unknown): string {
  const text = write(value, [])
  return text.length > MAX_LENGTH ? `${text.slice(0, MAX_LENGTH)}… (${text.length - MAX_LENGTH} more characters)` : text
}
