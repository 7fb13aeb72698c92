import type { SourcePlace } from './problem.ts'

/** The verdict on one test, of a test file or inline. */
export type TestRecord = {
  /** The file that declares it, as an absolute path. */
  file: string
  /** Led by the names of the groups around it. */
  name: string
  /** `fail`: the test ran and did not hold. `error`: it could not be judged. */
  status: 'pass' | 'fail' | 'error' | 'skip'
  /** What was wanted, where that can be said. */
  expected?: string
  reason?: string
  ms?: number
  /** Where it went wrong, innermost first. */
  places?: SourcePlace[]
  /** One line for each hook that the engine skipped meanwhile. */
  reported?: string[]
  /** What the author may want to know of a test that passed. */
  advice?: string[]
}
