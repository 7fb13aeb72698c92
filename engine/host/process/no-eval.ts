function refuse(): never {
  throw new EvalError('A mod cannot compile code from a string')
}

/**
 * A mod holds functions of this process's own context, such as `h`, whose `constructor` would compile a string.
 * `--disallow-code-generation-from-strings` does the same, but any V8 flag voids Node's code cache and slows each start.
 */
export function forbidFunctionConstructors(): void {
  const guarded = (kind: object): object => new Proxy(kind.constructor, { apply: refuse, construct: refuse })
  const guardedFunction = guarded(refuse)
  Object.defineProperty(Function.prototype, 'constructor', { value: guardedFunction })
  for (const kind of [async () => {}, function* () {}, async function* () {}]) {
    Object.setPrototypeOf(kind.constructor, guardedFunction)
    Object.defineProperty(Object.getPrototypeOf(kind), 'constructor', { value: guarded(kind) })
  }
}
