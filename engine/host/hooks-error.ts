/** What the engine rejects with. Tests match on its name. */
export class HooksError extends Error {
  override readonly name = 'HooksError'
}

/** A hook has run out of time. */
export class Overdue extends HooksError {
  readonly fix: string

  constructor(reason: string, fix: string) {
    super(reason)
    this.fix = fix
  }
}

type Thrown = { name: string; message: string; stack: string }

/** Reads whatever a mod threw, from any context, even a value whose getters throw. */
export function readThrown(thrown: unknown): Thrown {
  try {
    const { name, message, stack } = Object(thrown) as Partial<Record<keyof Thrown, unknown>>
    return {
      name: typeof name === 'string' ? name : 'Error',
      message: typeof message === 'string' ? message : String(thrown),
      stack: typeof stack === 'string' ? stack : '',
    }
  } catch {
    return { name: 'Error', message: 'a value that cannot be shown', stack: '' }
  }
}

export const messageOf = (thrown: unknown): string => readThrown(thrown).message

/** What a sleep that outlasts its test rejects with. Nothing else reaches a mod once its engine has closed. */
export class Unloaded extends HooksError {}
