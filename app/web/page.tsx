import { type CSSProperties, type ReactNode, useEffect, useState } from 'react'
import { ControlBar } from './controls/control-bar.tsx'
import { DockEdge } from './controls/dock-edge.tsx'
import { StoryList } from './controls/story-list.tsx'
import { Toolbar } from './controls/toolbar.tsx'
import { Inspector } from './inspector/inspector.tsx'
import { Notices } from './parts/notices.tsx'
import { Stage } from './stage/stage.tsx'
import { useStore } from './state/store.ts'

export function Page(): ReactNode {
  const isDockClosed = useStore(({ view }) => view.isDockClosed)
  const title = useStore(({ scene }) => (scene ? `${scene.story.name} · ${scene.mod} · modstage` : 'modstage'))
  const [dockHeight, setDockHeight] = useState(() => Math.round(Math.min(320, Math.max(160, innerHeight * 0.26))))
  useEffect(() => void (document.title = title), [title])

  return (
    <div
      className="workbench"
      data-dock={isDockClosed ? 'closed' : 'open'}
      style={{ '--dock-height': `${dockHeight}px` } as CSSProperties}
    >
      <Toolbar />
      <StoryList />
      <main className="workbench-main">
        <Stage />
        <ControlBar />
        {!isDockClosed && <DockEdge height={dockHeight} onResize={setDockHeight} />}
        <Notices />
      </main>
      {!isDockClosed && <Inspector />}
    </div>
  )
}
