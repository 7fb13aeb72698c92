import { type ReactNode, useEffect } from 'react'
import { setState, useStore } from '../state/store.ts'

const SHOWN_MS = 6000

/** What just happened, and whether the server is there. */
export function Notices(): ReactNode {
  const notice = useStore(state => state.notice)
  const isLost = useStore(({ link }) => link === 'lost')
  useEffect(() => {
    const timer = notice && setTimeout(() => setState({ notice: undefined }), SHOWN_MS)
    return () => clearTimeout(timer)
  }, [notice])

  return (
    <div className="notices" role="status">
      {isLost && <p>modstage has stopped. Start it again, and this page will carry on where it was.</p>}
      {notice && <p>{notice.text}</p>}
    </div>
  )
}
