import { useEffect, useState } from 'react'
import type { SiteFrame } from '../../../engine/protocol/frame.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import type { SiteLayout } from '../../server/messages.ts'
import { ask } from '../state/connection.ts'

/** Laying a site out again costs as much as drawing it, so it waits for a pause in a run of wheel ticks. */
const PAUSE_MS = 60

/** A site's boxes and window, a moment after each change. */
export function useLayout(surface: Surface, site: SiteFrame | undefined): SiteLayout | undefined {
  const [known, setKnown] = useState<{ key: string; layout?: SiteLayout }>()
  const { id, tree, view, body } = site ?? {}
  const key = `${surface} ${id}`
  useEffect(() => {
    if (id === undefined) return undefined
    const timer = setTimeout(
      () =>
        ask('layout', { surface, site: id }).then(
          layout => setKnown({ key, layout }),
          () => {},
        ),
      PAUSE_MS,
    )
    return () => clearTimeout(timer)
  }, [surface, id, key, tree, view?.offset, body?.columns, body?.rows])
  return known?.key === key ? known.layout : undefined
}
