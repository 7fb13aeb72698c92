import type { ReactNode } from 'react'
import { Conversation } from '../dom/chrome/conversation.tsx'
import { Icon } from '../dom/chrome/icon.tsx'
import { PaneTile } from '../dom/chrome/pane-tile.tsx'
import { WindowDots } from '../dom/chrome/window-dots.tsx'
import { useStage } from '../dom/stage.ts'

const ACTIVITIES = ['files', 'search', 'branch', 'blocks', 'chat'] as const

export function EditorWindow(): ReactNode {
  const pane = useStage().frame.sites.find(site => site.region === 'pane')
  return (
    <div className="host-window vscode-window">
      <div className="vscode-title">
        <WindowDots />
        <span className="vscode-search">
          <Icon name="search" />
          <span data-words="shop" />
        </span>
      </div>
      <div className="vscode-workbench">
        <div className="vscode-activities">
          {ACTIVITIES.map(name => (
            <Icon key={name} name={name} />
          ))}
        </div>
        <div className="vscode-editor">
          <div className="host-pane-head">
            <span className="host-tab is-shown" data-words="Claude Code" />
            <span className="host-tab" data-words="checkout.ts" />
          </div>
          <Conversation />
        </div>
        {pane && <PaneTile site={pane} />}
      </div>
      <div className="vscode-status">
        <span className="vscode-remote">
          <Icon name="right" />
          <Icon name="left" />
        </span>
        <Icon name="branch" />
        <span data-words="main" />
        <span className="vscode-encoding" data-words="UTF-8" />
      </div>
    </div>
  )
}
