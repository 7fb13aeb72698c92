import type { ReactNode } from 'react'
import { Tool } from '../parts/tool.tsx'
import { notify, notifyOfError } from '../state/actions.ts'
import { ask } from '../state/connection.ts'

function record(): void {
  ask('record', {}).then(saved => notify(`Saved "${saved.name}" as ${saved.file}`), notifyOfError)
}

export const RecordButton = (): ReactNode => (
  <Tool icon="record" className="tool-primary" title="Save what you have done as a story file" onClick={record}>
    Record
  </Tool>
)
