import type { ReactNode } from 'react'
import type { SiteFrame } from '../../../engine/protocol/frame.ts'
import { FaultCard } from '../site/fault-card.tsx'
import { useStage } from '../stage.ts'
import { FramedSite, isDrawn } from './framed-site.tsx'

/** A site out of its window, in its own chrome and on the page's colour. */
export function LoneSite({ site }: { site: SiteFrame }): ReactNode {
  const fault = useStage().isMeasuring || site.region === 'pane' ? undefined : site.fault
  return (
    <div className={`host-alone holds-${site.region}`}>
      {(!fault || isDrawn(site)) && <FramedSite site={site} />}
      {fault && <FaultCard fault={fault} />}
    </div>
  )
}
