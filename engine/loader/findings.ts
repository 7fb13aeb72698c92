import { Problem } from '../protocol/problem.ts'

/**
 * Claude Code's validator and its loader do not always agree, so a finding says what each makes of it.
 * - `fatal`: an error, and the mod does not load.
 * - `error`: an error, yet the mod loads.
 * - `unloadable`: its validator passes it, yet the mod does not load.
 */
export type Severity = 'fatal' | 'error' | 'unloadable' | 'warning'

/** `path` is where in a JSON file it arises, such as `userConfig.size.type`. */
export type Finding = { severity: Severity; path: string; problem: Problem }

export const stopsLoad = ({ severity }: Finding): boolean => severity === 'fatal' || severity === 'unloadable'

/** Runs a step that may throw a `Problem`, which becomes a finding. */
export function attempt<Result>(
  findings: Finding[],
  severity: Severity,
  path: string,
  step: () => Result,
): Result | undefined {
  try {
    return step()
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem
    findings.push({ severity, path, problem })
    return undefined
  }
}
