/** What a mod may use before modstage stops it. Each is far above what real mods need. */
export const LIMITS = {
  /** Processor time in one stretch, with no return to the event loop. */
  stallMs: 5_000,
  /** The whole process, so that typed arrays count too. */
  memoryMb: 1_024,
  /** `$` calls and timers that one request of the session may lead to. */
  callsPerRequest: 50_000,
  /** `console` lines kept from one context. */
  consoleLines: 1_000,
  /** Levels of lists and objects in a value that passes between hooks. */
  dataDepth: 500,
} as const

/** A hook's own time, and the grace of its `.catch`, as Claude Code 2.1.358 reports them. */
export const BUDGET = { hookMs: 40_000, catchMs: 15_000 } as const

/** Node fires a longer timer at once. */
export const MAX_TIMER_MS = 2 ** 31 - 1
