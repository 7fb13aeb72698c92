import type { ReactNode } from 'react'
import { Tool } from '../parts/tool.tsx'
import { notify, notifyOfError } from '../state/actions.ts'
import { ask } from '../state/connection.ts'
import { getState } from '../state/store.ts'
import { describeMove } from './describe-move.ts'

/** Named for the last thing done, so that one click is enough. */
function record(): void {
  const { trail, scene } = getState()
  const last = trail.moves.findLast(({ steps }) => steps.some(step => !('advance' in step))) ?? trail.moves.at(-1)
  const words =
    last &&
    describeMove({ steps: last.echo ?? last.steps })
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
  const name = words ? `after ${words.slice(0, 6).join(' ')}` : (scene?.story.name ?? '')
  ask('record', { name }).then(saved => notify(`Saved "${saved.name}" as ${saved.file}`), notifyOfError)
}

export const RecordButton = (): ReactNode => (
  <Tool icon="record" className="tool-primary" title="Save what you have done as a story file" onClick={record}>
    Record
  </Tool>
)
