/**
 * Whether two trees, or two values that hold trees, are the same. Handlers are numbered afresh in each drawing, so
 * their numbers do not count.
 */
export function isSameDrawing(one: unknown, other: unknown): boolean {
  if (Object.is(one, other)) return true
  if (typeof one !== 'object' || typeof other !== 'object' || !one || !other) return false
  if (Array.isArray(one) || Array.isArray(other)) {
    if (!Array.isArray(one) || !Array.isArray(other) || one.length !== other.length) return false
    for (let index = 0; index < one.length; index++) if (!isSameDrawing(one[index], other[index])) return false
    return true
  }
  const [left, right] = [one as Record<string, unknown>, other as Record<string, unknown>]
  const otherKeys = Object.keys(right)
  let index = 0
  for (const key of Object.keys(left)) {
    if (key !== otherKeys[index++]) return false
    if (!(key === 'handle' && 'plugin' in left) && !isSameDrawing(left[key], right[key])) return false
  }
  return index === otherKeys.length
}
