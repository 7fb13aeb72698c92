import { type ReactNode, useEffect, useLayoutEffect, useRef } from 'react'
import type { Frame, SiteId } from '../../../engine/protocol/frame.ts'
import type { Rect } from '../../../engine/protocol/geometry.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import { setState, useStore } from '../state/store.ts'
import { gridOf } from './probe.ts'

/** Outlines a box of a site on the stage, for as long as the caller is in the page. */
export function useOutline(surface: Surface, site: SiteId | undefined, box: Rect | undefined): void {
  useEffect(() => {
    setState({ outlined: site && box ? { surface, site, box } : undefined })
    return () => setState({ outlined: undefined })
  }, [surface, site, box])
}

/** Marks the element that the inspector is on. */
export function Outline({ frame, scale }: { frame: Frame; scale: number }): ReactNode {
  const outlined = useStore(state => (state.outlined?.surface === frame.surface ? state.outlined : undefined))
  const ref = useRef<HTMLDivElement>(null)

  useLayoutEffect(() => {
    const site = frame.sites.find(({ id }) => id === outlined?.site)
    const [mark, grid] = [ref.current, site && gridOf(frame.surface, site)]
    const origin = mark?.parentElement?.getBoundingClientRect()
    if (!mark || !origin || !outlined) return
    mark.hidden = !grid
    if (!grid) return
    const { left, top, columns, rows } = outlined.box
    mark.style.left = `${grid.box.left - origin.left + left * grid.cellWidth}px`
    mark.style.top = `${grid.box.top - origin.top + top * grid.cellHeight}px`
    mark.style.width = `${columns * grid.cellWidth}px`
    mark.style.height = `${rows * grid.cellHeight}px`
  }, [frame, outlined, scale])

  return (
    outlined && (
      <div className="tile-overlay">
        <div ref={ref} className="tile-outline" />
      </div>
    )
  )
}
