/**
 * Works a value out once for each tree, node or source file, and keeps it there, under a key that no copy or JSON shows.
 *
 * A WeakMap would do the same, but V8's minor collections keep all of its values alive. A mod draws a new tree for
 * each wheel tick, and copying their dead layouts would make each collection last a display frame or two.
 */
export function keptWith<Owner extends object, Value extends object>(
  make: (owner: Owner) => Value,
): (owner: Owner) => Value {
  const key = Symbol('kept')
  const ofFrozen = new WeakMap<Owner, Value>()
  return owner => {
    const known = (owner as { [key]?: Value })[key] ?? ofFrozen.get(owner)
    if (known) return known
    const value = make(owner)
    if (!Reflect.defineProperty(owner, key, { value })) ofFrozen.set(owner, value)
    return value
  }
}
