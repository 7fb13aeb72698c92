import type { ReactNode } from 'react'
import { SiteView } from '../../../renderers/dom/site-view.tsx'
import { SurfaceView } from '../../../renderers/surface-view.tsx'
import type { Shot } from '../../wire/capture-contract.ts'

export function ShotView({ frame, sites }: Shot): ReactNode {
  return (
    <div className={`shot-${frame.theme}`} data-frozen>
      {sites?.map(site => <SiteView key={site.id} site={site} frame={frame} />) ?? <SurfaceView frame={frame} />}
      {sites?.length === 0 && <div className="shot-empty">Nothing is drawn</div>}
    </div>
  )
}
