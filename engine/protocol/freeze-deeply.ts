/** Stops at what is frozen already, so that building a tree freezes each node once. */
export function freezeDeeply<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null || Object.isFrozen(value)) return value
  for (const item of Object.values(Object.freeze(value))) freezeDeeply(item)
  return value
}
