import { type ReactNode, useLayoutEffect, useRef } from 'react'
import type { SiteFrame } from '../../../engine/protocol/frame.ts'
import { SiteBody } from '../site/site-body.tsx'

/** Tells each Box with `anchor="above"` how far over its parent's foot the stack on the prompt ends. */
function liftAnchored(gutter: HTMLElement): void {
  const scale = gutter.getBoundingClientRect().height / gutter.offsetHeight || 1
  const { top } = (gutter.closest('.host-dock') ?? gutter).getBoundingClientRect()
  for (const box of gutter.querySelectorAll<HTMLElement>('[data-anchor]')) {
    const foot = box.parentElement?.getBoundingClientRect().bottom ?? top
    box.style.setProperty('--anchor-lift', `${(foot - top) / scale}px`)
  }
}

/** The gutter to the right of the message box. */
export function BesidePrompt({ site }: { site: SiteFrame }): ReactNode {
  const ref = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => void (ref.current && liftAnchored(ref.current)))
  return (
    <div ref={ref} className="host-gutter" style={{ minWidth: `${site.body.columns}ch` }}>
      <SiteBody site={site} />
    </div>
  )
}
