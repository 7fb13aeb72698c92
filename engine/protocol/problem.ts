/** Lines and columns count from 1. */
export type SourcePlace = { file: string; line?: number; column?: number }

export type ProblemDetails = {
  place?: SourcePlace
  /** What to do about it, as a sentence. */
  fix?: string
  /** 1: the mod or a check failed. 2: modstage was called wrongly, or cannot run. */
  exitCode?: 1 | 2
}

/** A failure that the user can mend. It is shown as its message, place and fix, never with a stack trace. */
export class Problem extends Error {
  override readonly name = 'Problem'
  readonly place: SourcePlace | undefined
  readonly fix: string | undefined
  readonly exitCode: 1 | 2

  constructor(message: string, { place, fix, exitCode = 1 }: ProblemDetails = {}) {
    super(message)
    this.place = place
    this.fix = fix
    this.exitCode = exitCode
  }
}

export const formatPlace = ({ file, line, column }: SourcePlace): string =>
  [file, line, line === undefined ? undefined : column].filter(part => part !== undefined).join(':')
