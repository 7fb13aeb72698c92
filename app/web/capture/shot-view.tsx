import type { CSSProperties, ReactNode } from 'react'
import { SiteView } from '../../../renderers/dom/site-view.tsx'
import type { Shot } from '../../wire/capture-contract.ts'
import { FrameView } from '../frame/frame-view.tsx'

export function ShotView({ frame, sites, isOwn, fold }: Shot): ReactNode {
  return (
    <div
      className={`shot-${frame.theme}`}
      data-frozen
      data-folded={fold !== undefined}
      style={{ '--fold': fold } as CSSProperties}
    >
      {sites?.map(site => <SiteView key={site.id} site={site} frame={frame} />) ?? (
        <FrameView frame={frame} isWindow={!isOwn} fold={fold} />
      )}
      {sites?.length === 0 && <div className="shot-empty">Nothing is drawn</div>}
    </div>
  )
}
