import { ASYMMETRIC_MATCHERS, MATCHERS, type Thrown } from './matchers.ts'
import { show } from './show.ts'

type Subject = { received: unknown; message?: string; isNegated?: boolean; awaits?: 'resolves' | 'rejects' }

class AssertionError extends Error {
  override readonly name = 'AssertionError'
  /** What was wanted, for `--json`. */
  readonly expected: string

  constructor({ message, awaits, isNegated }: Subject, name: string, expected: string, received: string) {
    const call = ['expect(received)', awaits, isNegated && 'not', `${name}()`].filter(Boolean).join('.')
    super([message, call, `Expected: ${expected}\nReceived: ${received}`].filter(Boolean).join('\n\n'))
    this.expected = expected
  }
}

function thrownBy(subject: Subject, work: unknown): Thrown {
  if (typeof work !== 'function') throw new AssertionError(subject, 'toThrow', 'a function to call', show(work))
  try {
    work()
    return undefined
  } catch (error) {
    return { error }
  }
}

function check(subject: Subject, name: string, value: unknown, args: unknown[]): void {
  const { wants, passes } = MATCHERS[name]!
  const isThrowCheck = name === 'toThrow'
  const thrown = isThrowCheck ? (subject.awaits === 'rejects' ? { error: value } : thrownBy(subject, value)) : undefined
  if (passes(isThrowCheck ? thrown : value, ...(args as never[])) !== (subject.isNegated ?? false)) return
  const expected = `${subject.isNegated ? 'not ' : ''}${wants(args.map(show).join(', ')).trim()}`
  const received = !isThrowCheck ? show(value) : thrown ? show(thrown.error) : 'no throw'
  throw new AssertionError(subject, name, expected, received)
}

async function checkSettled(subject: Subject, name: string, args: unknown[]): Promise<void> {
  const [outcome] = await Promise.allSettled([subject.received])
  const [value, got] = outcome.status === 'fulfilled' ? [outcome.value, 'resolves'] : [outcome.reason, 'rejects']
  if (got === subject.awaits) return check(subject, name, value, args)
  throw new AssertionError(subject, name, `a promise that ${subject.awaits}`, `one that ${got} with ${show(value)}`)
}

class Expectation {
  readonly #subject: Subject

  constructor(subject: Subject) {
    this.#subject = subject
  }

  get not(): Expectation {
    return new Expectation({ ...this.#subject, isNegated: true })
  }

  get resolves(): Expectation {
    return new Expectation({ ...this.#subject, awaits: 'resolves' })
  }

  get rejects(): Expectation {
    return new Expectation({ ...this.#subject, awaits: 'rejects' })
  }

  static {
    for (const name of Object.keys(MATCHERS)) {
      Object.defineProperty(this.prototype, name, {
        value(this: Expectation, ...args: unknown[]) {
          const subject = this.#subject
          return subject.awaits ? checkSettled(subject, name, args) : check(subject, name, subject.received, args)
        },
      })
    }
  }
}

export const expect = Object.assign(
  (received: unknown, message?: string) => new Expectation({ received, message }),
  ASYMMETRIC_MATCHERS,
)
