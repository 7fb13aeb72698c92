import type { Component } from '../../protocol/component.ts'
import type { Entry, Origin } from '../../transcript/entry.ts'
import type { Fields } from '../../protocol/fields.ts'
import { tagged } from '../../transcript/fields.ts'
import type { TranscriptRow } from '../world-contract.ts'

/** Far more than a screen holds. A replay has the rows drawn before half of this many have been added. */
export const MAX_ROWS = 120

/** Claude Code folds runs of these calls into one ToolGroup, and gives every other tool rows of its own. */
const GROUPED_TOOLS = /^(Read|Grep|Glob|Bash|ToolSearch|Task(Create|Get|List|Update))$/

export type CallState = { isErrored: boolean; isInterrupted: boolean; output?: unknown }

/** The conversation as it is drawn. A row that changes is replaced, so that an unchanged one keeps its identity. */
export class Rows {
  list: TranscriptRow[] = []
  /** How many have ever been added. */
  added = 0

  add(component: Component, requestId: string, props: Fields, index = this.list.length): void {
    this.list = this.list.toSpliced(index, 0, { component, requestId, props }).slice(-MAX_ROWS)
    this.added++
  }

  addUnhooked(component: Component, requestId: string, props: Fields): void {
    this.list = [...this.list, { component, requestId, props, isUnhooked: true as const }].slice(-MAX_ROWS)
  }

  #update(row: TranscriptRow, props: Fields): void {
    this.list = this.list.map(other => (other === row ? { ...row, props: { ...row.props, ...props } } : other))
  }

  addPrompt({ uuid }: Pick<Entry, 'uuid'>, text: string, origin: Origin): void {
    if (origin.kind !== 'task-notification') return this.add('UserMessage', uuid, { text, origin, isExpanded: false })
    const task = {
      id: tagged(text, 'task-id'),
      status: tagged(text, 'status'),
      toolUseId: tagged(text, 'tool-use-id'),
      durationMs: Number(tagged(text, 'duration_ms')) || undefined,
    }
    this.add('UserMessage', uuid, { text: tagged(text, 'summary') ?? text, origin, isExpanded: false, task })
  }

  startCall(uuid: string, id: string, tool: string, input: unknown): void {
    const call = { tool_use_id: id, tool, input, isRunning: true, isErrored: false, isInterrupted: false }
    const last = this.list.at(-1)
    if (!GROUPED_TOOLS.test(tool)) this.add('ToolUse', id, { ...call, isExpanded: false })
    else if (last?.component === 'ToolGroup' && callsOf(last).length < MAX_ROWS) {
      this.#update(last, { calls: [...callsOf(last), call], isActive: true })
    } else
      this.add('ToolGroup', `collapsed-${uuid}`, {
        calls: [call],
        isActive: true,
        isExpanded: false,
        isCallsOnly: true,
      })
  }

  endCall(id: string, state: CallState): void {
    const isIt = (call: Fields): boolean => call.tool_use_id === id
    const row = this.list.findLast(({ component, props }, index) =>
      component === 'ToolGroup' ? callsOf(this.list[index]).some(isIt) : component === 'ToolUse' && isIt(props),
    )
    const ended = { ...state, isRunning: false }
    if (row?.component === 'ToolGroup') {
      const calls = callsOf(row).map(call => (isIt(call) ? { ...call, ...ended } : call))
      this.#update(row, { calls, isActive: calls.some(call => call.isRunning) })
    } else if (row) {
      const result = { tool_use_id: id, tool: row.props.tool, output: state.output, isErrored: state.isErrored }
      const index = this.list.indexOf(row)
      this.#update(row, ended)
      if (state.output !== undefined) this.add('ToolResult', id, { ...result, isExpanded: false }, index + 1)
    }
  }
}

const callsOf = (group: TranscriptRow | undefined): Fields[] => (group?.props.calls ?? []) as Fields[]
