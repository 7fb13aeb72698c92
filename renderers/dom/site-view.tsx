import type { ReactNode } from 'react'
import type { Frame, SiteFrame } from '../../engine/protocol/frame.ts'
import { LoneSite } from './chrome/lone-site.tsx'
import { SurfaceRoot } from './chrome/surface-root.tsx'

export type SiteViewProps = { site: SiteFrame; frame: Frame; isMeasuring?: boolean }

/** One site of a graphical surface alone, with its own chrome and background: what a snapshot shows. */
export function SiteView({ site, frame, isMeasuring }: SiteViewProps): ReactNode {
  if (frame.surface === 'terminal') return null
  const sites = [site, ...frame.sites.filter(other => other.id !== site.id)]
  return (
    <SurfaceRoot frame={{ ...frame, sites }} surface={frame.surface} isMeasuring={isMeasuring}>
      <LoneSite site={site} />
    </SurfaceRoot>
  )
}
