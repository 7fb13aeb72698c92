import { useEffect, useState } from 'react'
import type { SiteFrame } from '../../../engine/protocol/frame.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import type { SiteLayout } from '../../wire/messages.ts'
import { ask } from '../state/connection.ts'
import { useStore } from '../state/store.ts'

/** Laying a site out again costs as much as drawing it, so it waits for a pause in a run of wheel ticks. */
const PAUSE_MS = 120

/** A site's boxes and window, a moment after each change. */
export function useLayout(surface: Surface, site: SiteFrame | undefined, hasElements: boolean): SiteLayout | undefined {
  const [known, setKnown] = useState<{ key: string; layout?: SiteLayout }>()
  const { id, tree, view, body } = site ?? {}
  // A save can move an element's source line and leave its tree as it was.
  const scene = useStore(state => state.scene)
  const key = `${surface} ${id}`
  useEffect(() => {
    if (id === undefined) return undefined
    const timer = setTimeout(
      () =>
        ask('layout', { surface, site: id, hasElements }).then(
          layout => setKnown({ key, layout }),
          () => {},
        ),
      PAUSE_MS,
    )
    return () => clearTimeout(timer)
  }, [surface, id, key, hasElements, scene, tree, view?.offset, body?.columns, body?.rows])
  return known?.key === key ? known.layout : undefined
}
