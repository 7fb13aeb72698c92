/**
 * Whether two trees, or two values that hold trees, are the same. Handlers are numbered afresh in each drawing, so
 * their numbers do not count.
 */
export function isSameDrawing(one: unknown, other: unknown): boolean {
  if (Object.is(one, other)) return true
  if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return false
  if (Array.isArray(one) || Array.isArray(other)) {
    if (!Array.isArray(one) || !Array.isArray(other) || one.length !== other.length) return false
    return one.every((item, index) => isSameDrawing(item, other[index]))
  }
  const [left, right] = [one as Record<string, unknown>, other as Record<string, unknown>]
  const [keys, otherKeys] = [Object.keys(left), Object.keys(right)]
  const isSameField = (key: string, index: number): boolean =>
    key === otherKeys[index] && ((key === 'handle' && 'plugin' in left) || isSameDrawing(left[key], right[key]))
  return keys.length === otherKeys.length && keys.every(isSameField)
}
