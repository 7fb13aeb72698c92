import type { Subagent } from '../../transcript/beat.ts'
import type { Usage } from '../../transcript/entry.ts'
import type { Fields } from '../../protocol/fields.ts'
import { History } from './history.ts'
import { addUsage, contextSize, costOf, NO_USAGE } from './ledger.ts'

const MAX_SAMPLES = 16

type Birth = Subagent & { model: string; cwd: string; startTime: number; window: number; spawnedBy?: string }

/** A subagent, as `$.agent.list` reports it. */
export class Agent {
  readonly birth: Birth
  readonly history = new History()
  status: 'running' | 'completed' | 'failed' | 'killed' = 'running'
  #usage = NO_USAGE
  #samples = [0]
  #lastRequest: (Fields & { model: string }) | undefined

  constructor(birth: Birth) {
    this.birth = birth
  }

  get type(): string {
    return this.birth.type ?? 'general-purpose'
  }

  count(usage: Usage, request: Fields & { model: string }): void {
    this.#usage = addUsage(this.#usage, usage)
    this.#samples = [...this.#samples, contextSize(usage) + usage.output_tokens].slice(-MAX_SAMPLES)
    this.#lastRequest = request
  }

  info(): Fields {
    const { agentId, description = '', startTime, cwd, window, spawnedBy } = this.birth
    const model = this.#lastRequest?.model ?? this.birth.model
    return {
      id: agentId,
      description,
      type: this.type,
      status: this.status,
      ...(spawnedBy !== undefined && { spawnedBy }),
      kind: 'local_agent',
      taskStatus: this.status,
      label: description,
      startTime,
      cwd,
      model,
      contextWindowSize: window,
      tokenCount: this.#samples.at(-1),
      tokenSamples: this.#samples,
      ...(this.#lastRequest && { lastRequest: this.#lastRequest, usage: [{ ...this.#usage, model }] }),
      cost: { usd: costOf(this.#usage, model) },
      hasRow: true,
    }
  }
}
