import type { ReactNode } from 'react'
import type { Fault } from '../../../engine/protocol/fault.ts'
import { formatPlace } from '../../../engine/protocol/problem.ts'

const HEADINGS: Record<Fault['kind'], string> = {
  refused: 'Refused',
  'hook-failed': 'The hook failed',
  'redraw-loop': 'Redraw loop',
  stopped: 'Stopped',
  unhandled: 'Unhandled rejection',
  'gave-up': 'Still not at rest',
}

/** The file and its folder: a whole path would differ between the machines that compare one picture. */
const shortFile = (file: string): string => file.split(/[\\/]/).slice(-2).join('/')

/** Ours, not the app's: it stands where the real one would be blank. */
export function FaultCard({ fault: { kind, message, trail, place, fix } }: { fault: Fault }): ReactNode {
  return (
    <div role="alert" className="stage-fault">
      <p className="stage-fault-heading">
        {HEADINGS[kind]} <span>the real app shows nothing of the mod here</span>
      </p>
      <p className="stage-fault-message">{message}</p>
      {(trail || place) && (
        <p className="stage-fault-place">
          {trail && <code>{trail}</code>}
          {place && <code>{formatPlace({ ...place, file: shortFile(place.file) })}</code>}
        </p>
      )}
      {fix && <p>{fix}</p>}
    </div>
  )
}
