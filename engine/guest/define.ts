/** Adds members as built-ins have them: writable, and left out of `for…in`. */
export function define(target: object, members: Record<PropertyKey, unknown>): void {
  for (const name of Reflect.ownKeys(members)) {
    Object.defineProperty(target, name, { value: members[name], writable: true, configurable: true, enumerable: false })
  }
}
