import type { ReactNode } from 'react'
import type { RequestName } from '../../wire/messages.ts'
import { useStore } from '../state/store.ts'

/** How far the server has come with a long request. */
export function Progress({ job, text }: { job: RequestName; text: string }): ReactNode {
  const share = useStore(({ progress }) => progress[job] ?? 0)
  return (
    <div className="panel-empty">
      {text}
      <span
        className="meter-bar"
        role="progressbar"
        aria-label={text}
        aria-valuenow={Math.round(100 * share)}
        style={{ width: 220 }}
      >
        <span style={{ width: `${100 * share}%` }} />
      </span>
    </div>
  )
}
