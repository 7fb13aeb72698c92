import { type ReactNode, useEffect, useState } from 'react'
import { changeView } from '../state/actions.ts'
import { send } from '../state/connection.ts'
import { setState, useStore } from '../state/store.ts'
import { Tool } from './tool.tsx'

/** How long a notice shows: long enough to read it. */
const SHOWN_MS = { least: 6000, perCharacter: 60 }
/** Most replays are over sooner than this, and go unmentioned. */
const SLOW_MS = 500

function SlowReplay(): ReactNode {
  const [isSlow, setSlow] = useState(false)
  useEffect(() => {
    const timer = setTimeout(setSlow, SLOW_MS, true)
    return () => clearTimeout(timer)
  }, [])
  const hasWaits = useStore(
    ({ timeline }) =>
      timeline.waited > 0 || timeline.actions.some(({ steps }) => steps.some(step => 'advance' in step)),
  )
  const reloadsInPlace = useStore(({ view }) => view.reloadsInPlace)
  if (!isSlow) return null
  return (
    <p>
      Playing up to where you were…
      {hasWaits && (
        <Tool
          className="tool-primary"
          title="Keeps your steps, without the time between them"
          onClick={() => send({ type: 'drop-waits' })}
        >
          Leave out the waits
        </Tool>
      )}
      {hasWaits && !reloadsInPlace && (
        <Tool
          className="tool-primary"
          title="As Claude Code does: nothing is replayed"
          onClick={() => changeView({ reloadsInPlace: true })}
        >
          Reload in place from now on
        </Tool>
      )}
    </p>
  )
}

/** What just happened, and whether the server is there. */
export function Notices(): ReactNode {
  const notice = useStore(state => state.notice)
  const isLost = useStore(({ link }) => link === 'lost')
  useEffect(() => {
    const ms = Math.max(SHOWN_MS.least, SHOWN_MS.perCharacter * (notice?.text.length ?? 0))
    const timer = notice && setTimeout(() => setState({ notice: undefined }), ms)
    return () => clearTimeout(timer)
  }, [notice])
  const isStarting = useStore(state => state.isStarting)
  const isSavingPicture = useStore(state => state.isSavingPicture)

  return (
    <div className="notices" role="status">
      {isLost && <p>modstage has stopped. Start it again, and this page will carry on where it was.</p>}
      {isStarting && !isLost && <SlowReplay />}
      {isSavingPicture && <p>Taking the picture…</p>}
      {notice && <p>{notice.text}</p>}
    </div>
  )
}
