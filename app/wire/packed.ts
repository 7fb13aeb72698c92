/** A list's items and an object's values are the indexes of earlier entries. */
type Entry = string | number | boolean | null | number[] | { [key: string]: number }

/** JSON with each different value in it once, and the whole last. One frame is mostly the same as the next. */
export type Packed = Entry[]

/** As `JSON.stringify` would, it leaves out fields that are undefined. Each different text goes through `rewrite`. */
export function pack(data: unknown, rewrite = (text: string): string => text): Packed {
  const entries: Packed = []
  const byContent = new Map<string, number>()
  const byIdentity = new Map<unknown, number>()

  function entryOf(value: unknown): Entry {
    if (Array.isArray(value)) return Array.from(value, indexOf)
    if (typeof value === 'string') return rewrite(value)
    if (typeof value !== 'object' || value === null) return (value ?? null) as Entry
    const fields = Object.entries(value).filter(([, inner]) => inner !== undefined)
    return Object.fromEntries(fields.map(([key, inner]) => [key, indexOf(inner)]))
  }

  function indexOf(value: unknown): number {
    const known = byIdentity.get(value)
    if (known !== undefined) return known
    const entry = entryOf(value)
    const content = JSON.stringify(entry)
    const index = byContent.get(content) ?? entries.push(entry) - 1
    byContent.set(content, index)
    byIdentity.set(value, index)
    return index
  }

  indexOf(data)
  return entries
}

/** Equal values come back as one object, which is what the renderers' caches go by. */
export function unpack(entries: Packed): unknown {
  const values: unknown[] = []
  for (const entry of entries) {
    if (Array.isArray(entry)) values.push(entry.map(index => values[index]))
    else if (typeof entry !== 'object' || entry === null) values.push(entry)
    else values.push(Object.fromEntries(Object.entries(entry).map(([key, index]) => [key, values[index]])))
  }
  return values.at(-1)
}
