import type { ReactNode } from 'react'
import type { Frame, SiteFrame } from '../../engine/protocol/frame.ts'
import { isDrawn } from './chrome/conversation.tsx'
import { FramedSite } from './chrome/framed-site.tsx'
import { SurfaceRoot } from './chrome/surface-root.tsx'
import { FaultCard } from './site/fault-card.tsx'
import '../desktop/desktop.css'
import '../mobile/mobile.css'
import '../vscode/vscode.css'

export type SiteViewProps = { site: SiteFrame; frame: Frame; isMeasuring?: boolean }

/** One site of a graphical surface alone, with its own chrome and background: what a snapshot shows. */
export function SiteView({ site, frame, isMeasuring }: SiteViewProps): ReactNode {
  if (frame.surface === 'terminal') return null
  const sites = [site, ...frame.sites.filter(other => other.id !== site.id)]
  const fault = site.region === 'pane' || isMeasuring ? undefined : site.fault
  return (
    <SurfaceRoot
      frame={{ ...frame, sites, isBandCollapsed: frame.isBandCollapsed && !isMeasuring }}
      surface={frame.surface}
      isMeasuring={isMeasuring}
    >
      <div className={`host-alone holds-${site.region}`}>
        {(!fault || isDrawn(site)) && <FramedSite site={site} />}
        {fault && <FaultCard fault={fault} />}
      </div>
    </SurfaceRoot>
  )
}
