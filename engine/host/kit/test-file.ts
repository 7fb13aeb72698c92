import type * as Kit from '../../guest/kit/main.ts'
import type { Bundle } from '../../loader/loaded-mod.ts'
import { MAX_TIMER_MS } from '../limits.ts'
import { noteActivity } from '../activity.ts'
import { Realm, type RealmOptions } from '../realm/realm.ts'
import { guestScript } from '../realm/scripts.ts'

const DEFAULT_TIMEOUT_MS = 5_000

export const timeoutOf = ({ options }: Kit.DeclaredTest): number => Number(options.timeoutMs) || DEFAULT_TIMEOUT_MS

/** A `*.test.ts` file in its context, which all of its tests share. */
export class TestFile {
  readonly realm: Realm
  readonly declarations: Kit.Declarations
  /** Lets the running test's work settle. */
  settle = async (): Promise<void> => {}
  readonly #module: object
  readonly #timers = new Set<NodeJS.Timeout>()

  constructor(options: Pick<RealmOptions, 'print' | 'pinned'>) {
    this.realm = Realm.open({
      ...options,
      startTimer: (ms, callback) => {
        const timer = setTimeout(() => this.#timers.delete(timer) && callback(), Math.min(ms, MAX_TIMER_MS))
        this.#timers.add(timer)
        return () => this.#timers.delete(timer) && clearTimeout(timer)
      },
    })
    const kit = guestScript('kit').runInContext(this.realm.global)() as typeof Kit
    const { module, declarations } = kit.createKit(() => this.settle())
    this.#module = module
    this.declarations = declarations
  }

  async load(bundle: Bundle): Promise<void> {
    noteActivity('the test file', 'top-level', 'code')
    await withinTime(this.realm.run(bundle, this.#module), DEFAULT_TIMEOUT_MS)
    this.declarations.isOpen = false
  }

  close(): void {
    for (const timer of this.#timers) clearTimeout(timer)
    this.#timers.clear()
  }
}

export function withinTime<Result>(work: Promise<Result>, ms: number): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`timed out after ${ms} ms`)), Math.min(ms, MAX_TIMER_MS))
    void work.then(resolve, reject).finally(() => clearTimeout(timer))
  })
}
