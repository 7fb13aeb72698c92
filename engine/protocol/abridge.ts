const LONGEST_TEXT = 400
const MOST_VALUES = 80
/** What a field leaves for the fields after it, so that a large one does not hide them. */
const SPARED_SHARE = 0.2

const isNested = (value: unknown): value is object => typeof value === 'object' && value !== null

/** A copy that is small enough to send with every event: a tree or a file's text can be megabytes. */
export function abridge(whole: unknown, mostValues = MOST_VALUES): unknown {
  let left = mostValues

  /** Its first items whole say more than many that are cut to nothing. */
  function copyList(list: unknown[], spared: number): unknown[] {
    const copied: unknown[] = []
    while (copied.length < list.length && left > spared) {
      left--
      copied.push(copy(list[copied.length], spared))
    }
    return copied.length < list.length ? [...copied, `${list.length - copied.length} more`] : copied
  }

  function copyFields(fields: object, spared: number): object {
    const entries = Object.entries(fields)
    const taken = entries.slice(0, left - spared)
    left -= taken.length
    const last = taken.findLastIndex(([, each]) => isNested(each))
    const copied = taken.map(([key, each], index) => {
      const forLater = index < last ? Math.floor((left - spared) * SPARED_SHARE) : 0
      return [key, copy(each, spared + forLater)]
    })
    if (taken.length < entries.length) copied.push(['…', `${entries.length - taken.length} more`])
    return Object.fromEntries(copied)
  }

  function copy(value: unknown, spared: number): unknown {
    if (typeof value === 'string') return value.length > LONGEST_TEXT ? `${value.slice(0, LONGEST_TEXT)}…` : value
    if (typeof value === 'bigint' || value instanceof RegExp) return String(value)
    if (!isNested(value)) return value
    if (left <= spared || ArrayBuffer.isView(value)) return '…'
    return Array.isArray(value) ? copyList(value, spared) : copyFields(value, spared)
  }
  return copy(whole, 0)
}
