import type { ToolCall, TurnScript } from '../../protocol/step.ts'
import type { Beat } from '../../transcript/beat.ts'
import { asString } from '../../transcript/fields.ts'
import type { PlainLine } from '../../transcript/plain-lines.ts'

/** A `prompt` step's call as a line. An Agent call holds its subagent's turn. */
export function callLine(call: ToolCall, agentId: string): PlainLine {
  if (call.tool !== 'Agent' || call.error !== undefined) return call
  const [prompt, text] = [asString(call.input?.prompt) ?? 'Go on', call.output ?? 'Done.']
  const result = { status: 'completed', agentId, prompt, content: [{ type: 'text', text }] }
  const during = [
    { user: prompt, agentId },
    { assistant: text, agentId, after: 5000 },
  ]
  return { output: text, result, ...call, during }
}

/** Of a turn's beats, where the request that leads to its last call begins, and the first that a pause holds back. */
export function pausePoints(beats: Beat[], { calls = [], pause }: TurnScript): [lastCall: number, stop: number] {
  const end = beats.findLastIndex(({ kind }) => kind === (calls.length > 0 ? 'results' : 'block'))
  const lastCall = beats.findLastIndex(({ kind, agent }, index) => kind === 'step-start' && !agent && index < end)
  const inSubagent = beats.findIndex(
    ({ kind, agent }, index) => agent && index > lastCall && (pause === 'asking' || kind === 'block'),
  )
  return [lastCall, inSubagent < 0 ? end : inSubagent]
}
