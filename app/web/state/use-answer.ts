import { useEffect, useRef, useState } from 'react'
import type { RequestName, Requests } from '../../wire/messages.ts'
import { ask } from './connection.ts'
import { useStore } from './store.ts'

/** A site may be drawn at every tick of a wheel or a timer, and is asked about no more often than this. */
const PAUSE_MS = 200
/** An answer about an earlier drawing stands no longer than this for the next, which a turning wheel holds back. */
const STALE_MS = 500

/**
 * The server's answer, asked for at once when the request changes, and again when `drawn` does or the mod has started
 * anew. It is nothing until this very request has been answered, and no second one is sent until then.
 */
export function useAnswer<Name extends RequestName>(
  name: Name,
  request: Parameters<Requests[Name]>[0] | undefined,
  drawn: unknown,
): ReturnType<Requests[Name]> | undefined {
  const [known, setKnown] = useState<{ key: string; answer: ReturnType<Requests[Name]> }>()
  const isStarting = useStore(state => state.isStarting)
  const last = useRef({ key: '', at: 0, isOpen: false, isOutdated: false })
  const key = JSON.stringify(request) ?? ''
  useEffect(() => {
    if (key === '' || isStarting) return undefined
    async function askNow(): Promise<void> {
      if (last.current.key === key && last.current.isOpen) return void (last.current.isOutdated = true)
      last.current = { key, at: performance.now(), isOpen: true, isOutdated: false }
      const asking = last.current
      const stale = setTimeout(() => last.current === asking && setKnown(undefined), STALE_MS)
      await ask(name, JSON.parse(key)).then(
        answer => last.current === asking && setKnown({ key, answer }),
        () => {},
      )
      clearTimeout(stale)
      asking.isOpen = false
      if (last.current === asking && asking.isOutdated) await askNow()
    }
    const timer = setTimeout(askNow, last.current.key === key ? last.current.at + PAUSE_MS - performance.now() : 0)
    return () => clearTimeout(timer)
  }, [name, key, drawn, isStarting])
  return known?.key === key ? known.answer : undefined
}
