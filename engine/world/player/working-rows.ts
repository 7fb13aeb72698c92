import type { TranscriptRow } from '../world-contract.ts'
import type { Parts } from './parts.ts'

const SPINNER = { word: 'Working', message: null, suffix: '…', mode: 'responding' }

/** What stands under the conversation while it is busy: the command that is running, and the spinner. */
export function workingRows({ conversation, setting }: Parts): TranscriptRow[] {
  const rows: TranscriptRow[] = []
  const [text] = conversation.runningCommands
  const props = { text, origin: { kind: 'composer' }, isExpanded: false }
  if (text !== undefined) rows.push({ component: 'UserMessage', requestId: 'placeholder', props })
  if (conversation.state.status === 'busy')
    rows.push({ component: 'Spinner', requestId: setting.sessionId, props: SPINNER })
  return rows
}
