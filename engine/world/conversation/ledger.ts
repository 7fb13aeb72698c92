import { TOKEN_KINDS, type Usage } from '../../transcript/entry.ts'
import type { Setting } from '../setting.ts'
import { contextBreakdown } from './context-breakdown.ts'

export const NO_USAGE: Usage = {
  input_tokens: 0,
  output_tokens: 0,
  cache_read_input_tokens: 0,
  cache_creation_input_tokens: 0,
}
const DEFAULT_WINDOW = 1_000_000
const CACHE_MS = 300_000

/**
 * Dollars for a million tokens, in the order of `TOKEN_KINDS`. No transcript holds a running cost. These rates give the
 * costs that Claude Code 2.1.358 reported for Opus, and for Haiku's input and output; any other model is charged as Opus.
 */
const RATES = { opus: [4, 20, 0.2, 5], haiku: [0.1, 0.5, 0.01, 0.125] }

export const addUsage = (a: Usage, b: Usage): Usage =>
  Object.fromEntries(TOKEN_KINDS.map(kind => [kind, a[kind] + b[kind]])) as Usage

export const contextSize = (usage: Usage): number =>
  usage.input_tokens + usage.cache_read_input_tokens + usage.cache_creation_input_tokens

export function costOf(usage: Usage, model: string): number {
  const rates = model.includes('haiku') ? RATES.haiku : RATES.opus
  return TOKEN_KINDS.reduce((sum, kind, index) => sum + usage[kind] * (rates[index] ?? 0), 0) / 1e6
}

/** Tokens and cost so far. */
export class Ledger {
  model: string
  #usd = 0
  #latest: { usage: Usage; at: number } | undefined
  #compactedTo: number | undefined
  readonly #setting: Setting

  constructor(setting: Setting) {
    this.#setting = setting
    this.model = setting.model
  }

  get window(): number {
    return this.#setting.fixture.usage?.window ?? DEFAULT_WINDOW
  }

  get contextTokens(): number | undefined {
    return this.#compactedTo ?? (this.#latest && contextSize(this.#latest.usage))
  }

  charge(usage: Usage, model: string): void {
    this.#usd += costOf(usage, model)
  }

  /** A request of the main loop, sent at `at`, which is what fills the context. */
  fill(usage: Usage, model: string, at: number): void {
    this.model = model
    this.#latest = { usage, at }
    this.#compactedTo = undefined
  }

  empty(): void {
    this.#latest = this.#compactedTo = undefined
  }

  compactTo(tokens: number | undefined): void {
    this.#compactedTo = tokens
  }

  usage(hasBreakdown = false) {
    const { window, contextTokens: tokens, model } = this
    const { startedAt, clock } = this.#setting
    const expiresAt = (this.#latest?.at ?? 0) + CACHE_MS
    return {
      startedAt,
      context: {
        window,
        ...(tokens !== undefined && { tokens, percent: Math.round((tokens / window) * 100) }),
        ...(hasBreakdown && { breakdown: contextBreakdown({ tokens, window, model, apiUsage: this.#latest?.usage }) }),
      },
      rateLimits: this.#setting.fixture.usage?.rateLimits ?? [],
      cost: { usd: this.#usd },
      ...(this.#latest && {
        promptCache: { isWarm: clock.now() < expiresAt, expiresAt, ttl: '5m', recacheTokens: tokens },
      }),
    }
  }
}
