const LONGEST_TEXT = 400
const MOST_VALUES = 80

/** A copy that is small enough to send with every event: a tree or a file's text can be megabytes. */
export function abridge(whole: unknown, mostValues = MOST_VALUES): unknown {
  let left = mostValues
  function copy(value: unknown): unknown {
    if (typeof value === 'string') return value.length > LONGEST_TEXT ? `${value.slice(0, LONGEST_TEXT)}…` : value
    if (typeof value === 'bigint' || value instanceof RegExp) return String(value)
    if (typeof value !== 'object' || value === null) return value
    if (left <= 0 || ArrayBuffer.isView(value)) return '…'
    const entries = Object.entries(value)
    const taken = entries.slice(0, left)
    left -= taken.length
    const copied = taken.map(([key, each]) => [key, copy(each)] as const)
    const rest = entries.length > taken.length ? [['…', `${entries.length - taken.length} more`] as const] : []
    return Array.isArray(value)
      ? [...copied, ...rest].map(([, each]) => each)
      : Object.fromEntries([...copied, ...rest])
  }
  return copy(whole)
}
