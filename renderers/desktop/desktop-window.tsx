import type { ReactNode } from 'react'
import { glassOver, WindowBackdrop } from '../dom/chrome/backdrop.tsx'
import { Conversation } from '../dom/chrome/conversation.tsx'
import { Icon } from '../dom/chrome/icon.tsx'
import { QuestionCard, Toasts } from '../dom/chrome/notices.tsx'
import { PaneTile } from '../dom/chrome/pane-tile.tsx'
import { WindowDots } from '../dom/chrome/window-dots.tsx'
import { useStage } from '../dom/stage.ts'
import { ThemeSamplePane } from '../dom/theme/theme-sample.tsx'

/** The conversation is out of sight, and a question must still be answered. */
function OverFullPane(): ReactNode {
  return (
    <>
      <Toasts />
      <QuestionCard />
    </>
  )
}

export function DesktopWindow(): ReactNode {
  const stage = useStage()
  const { sites, modTheme } = stage.frame
  const pane = sites.find(site => site.region === 'pane')
  const tile = pane ? <PaneTile site={pane} /> : modTheme && <ThemeSamplePane />
  const isWidget = pane?.seat === 'widget'
  return (
    <div className="host-window desktop-window" style={glassOver(stage)}>
      <WindowBackdrop />
      <div className="desktop-title">
        <WindowDots />
        <Icon name="sidebar" />
        <span className="desktop-session">
          <span data-words="Checkout speed-up" /> <Icon name="down" />
        </span>
        <Icon name="more" />
      </div>
      <div className="desktop-tiles">
        {pane?.seat === 'full' ? <OverFullPane /> : <Conversation>{isWidget && tile}</Conversation>}
        {!isWidget && tile}
      </div>
    </div>
  )
}
