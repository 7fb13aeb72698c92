import type { Subagent } from '../../transcript/beat.ts'
import type { Fields } from '../../protocol/fields.ts'
import { mintUuid } from '../../transcript/plain-lines.ts'
import type { Setting } from '../setting.ts'
import type { Divergence } from '../world-contract.ts'
import { Agent } from './agent.ts'
import { History } from './history.ts'
import { Ledger } from './ledger.ts'
import { Rows } from './rows.ts'

const MAX_AGENTS = 64
const MAX_DIVERGENCES = 1000

/** Everything that has been said and done so far. */
export class Conversation {
  readonly history = new History()
  readonly rows = new Rows()
  readonly agents = new Map<string, Agent>()
  readonly tasks = new Map<string, Fields>()
  readonly divergences: Divergence[] = []
  readonly ledger: Ledger
  /** The main loop's turns that have started. */
  turn = 0
  isWorking = false
  /** The turn that is playing was made up for a prompt, so there is no recording to diverge from. */
  isImprovised = false
  /** The command lines that have been sent, and whose hooks have not answered yet. */
  readonly runningCommands: string[] = []
  /** The mods' questions that wait for the person. */
  openQuestions = 0
  /** The state that the mods last heard of. */
  announcedStatus = 'idle'
  /** A request has been built for a hosted command. */
  hasComposed = false
  hasEnded = false
  promptId: string | undefined
  readonly #setting: Setting
  #minted = 0

  constructor(setting: Setting) {
    this.#setting = setting
    this.ledger = new Ledger(setting)
  }

  get isBusy(): boolean {
    return this.isWorking || this.runningCommands.length > 0
  }

  get state(): { status: string; waitingFor?: string } {
    if (this.openQuestions > 0) return { status: 'waiting', waitingFor: 'input needed' }
    return { status: this.isBusy ? 'busy' : 'idle' }
  }

  mintId(): string {
    return mintUuid(`${this.#setting.sessionId} ${this.#minted++}`)
  }

  mintAgentId(): string {
    return `a${this.mintId().replaceAll('-', '').slice(0, 16)}`
  }

  clear(): void {
    this.history.clear()
    this.ledger.empty()
    this.tasks.clear()
    this.rows.list = []
  }

  historyOf(agent: Subagent | undefined): History {
    return agent ? this.agentFor(agent).history : this.history
  }

  agentFor(known: Subagent & { spawnedBy?: string }): Agent {
    const { cwd, clock } = this.#setting
    const { model, window } = this.ledger
    const agent = this.agents.get(known.agentId) ?? new Agent({ ...known, model, window, cwd, startTime: clock.now() })
    this.agents.set(known.agentId, agent)
    if (this.agents.size > MAX_AGENTS) {
      const ended = [...this.agents].find(([, { status }]) => status !== 'running')
      if (ended) this.agents.delete(ended[0])
    }
    return agent
  }

  /** Marks where the mod would have changed what happened. The replay goes on as it was recorded. */
  diverge(event: string, line: number, message: string): void {
    if (this.isImprovised) return
    if (this.divergences.length < MAX_DIVERGENCES) this.divergences.push({ event, turn: this.turn, line, message })
    this.#setting.log('replay', 'warn', `Turn ${this.turn}, line ${line}: ${message} (the replay goes on as recorded)`)
    this.rows.add('InfoNotice', this.mintId(), { text: `Divergence: ${message}`, command: null })
  }

  /** The fields that every classic event starts with. */
  classic(name: string, agent?: Subagent): Fields {
    const { sessionId, transcriptPath, cwd } = this.#setting
    return {
      session_id: sessionId,
      transcript_path: transcriptPath,
      cwd,
      ...(this.promptId !== undefined && { prompt_id: this.promptId }),
      ...(this.promptId !== undefined && !name.startsWith('Session') && { permission_mode: 'default' }),
      ...(agent && { agent_id: agent.agentId, agent_type: this.agentFor(agent).type }),
      hook_event_name: name,
    }
  }
}
