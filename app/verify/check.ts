export const CHECKS = ['validate', 'tests', 'trees', 'terminal'] as const
/** `sessions` is slow, and runs only when it is asked for. */
export type Check = (typeof CHECKS)[number] | 'sessions'

/** One thing that Claude Code and modstage answer differently. Each side is the lines that a diff shows. */
export type Mismatch = { subject: string; real: string[]; ours: string[] }

/** `compared` counts what was held against the real build, and `notes` say what could not be. */
export type CheckResult = { compared: number; mismatches: Mismatch[]; notes?: string[] }
