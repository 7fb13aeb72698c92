import type { ReactNode } from 'react'
import { glassOver, WindowBackdrop } from '../dom/chrome/backdrop.tsx'
import { Conversation } from '../dom/chrome/conversation.tsx'
import { Icon } from '../dom/chrome/icon.tsx'
import { PaneTile } from '../dom/chrome/pane-tile.tsx'
import { useStage } from '../dom/stage.ts'

/** The Mods sheet pushes the conversation up instead of covering it, so that the band stays within reach. */
export function Phone(): ReactNode {
  const stage = useStage()
  const { sites } = stage.frame
  const pane = sites.find(site => site.region === 'pane')
  return (
    <div className="mobile-case">
      <div className="host-window mobile-screen" style={glassOver(stage)}>
        <WindowBackdrop />
        <div className="mobile-status">
          <span data-words="9:00" />
          <span className="mobile-island" />
          <span>
            <Icon name="signal" />
            <Icon name="battery" />
          </span>
        </div>
        <div className="mobile-navigation">
          <Icon name="left" />
          <span data-words="Checkout speed-up" />
          <Icon name="more" />
        </div>
        <Conversation />
        {pane && <PaneTile site={pane} />}
      </div>
    </div>
  )
}
