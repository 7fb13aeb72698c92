/** Why a shader file is refused. `at` is an offset into its text. */
export class Refusal extends Error {
  readonly fix: string
  at: number | undefined

  constructor(message: string, fix: string, at?: number) {
    super(message)
    this.fix = fix
    this.at = at
  }
}

export function refuse(message: string, fix: string, at?: number): never {
  throw new Refusal(message, fix, at)
}

/** Gives a refusal in `work` its place, unless something further in already did. */
export function blaming<Result>(at: number, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    if (error instanceof Refusal) error.at ??= at
    throw error
  }
}
