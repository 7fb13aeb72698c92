import { asyncIteratorPrototype, iteratorPrototype } from './built-ins.ts'
import { define } from './define.ts'

/** The symbols that a `DisposableStack` calls, and an iterator's methods by those names. */
export function installDisposal(): void {
  for (const name of ['dispose', 'asyncDispose'])
    if (!(name in Symbol)) define(Symbol, { [name]: Symbol.for(`Symbol.${name}`) })
  if (Symbol.dispose in iteratorPrototype) return
  define(iteratorPrototype, {
    [Symbol.dispose](this: Iterator<unknown>): void {
      this.return?.()
    },
  })
  define(asyncIteratorPrototype, {
    async [Symbol.asyncDispose](this: AsyncIterator<unknown>): Promise<void> {
      await this.return?.()
    },
  })
}
