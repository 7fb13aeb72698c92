import type { ReactNode } from 'react'
import type { SiteFrame } from '../../../engine/protocol/frame.ts'
import { useStage } from '../stage.ts'
import { Composer } from './conversation.tsx'
import { LoneSite } from './lone-site.tsx'
import { CollapsedBand, QuestionCard, StatusLines, Toasts } from './notices.tsx'

/** Some sites without their window, top to bottom, and under them whatever else the mod has put on the screen. */
export function SiteStack({ sites }: { sites: SiteFrame[] }): ReactNode {
  const { text, ghost } = useStage().frame.prompt
  return (
    <div className="host-site-stack">
      {sites.map(site => (
        <LoneSite key={site.id} site={site} />
      ))}
      <div className="host-asides">
        <CollapsedBand />
        <QuestionCard />
        <Toasts />
        {(text || ghost) && <Composer />}
        <StatusLines />
      </div>
    </div>
  )
}
