import { type CSSProperties, type ReactNode, useRef, useState } from 'react'
import { ControlBar } from './controls/control-bar.tsx'
import { DockEdge } from './controls/dock-edge.tsx'
import { LiveTools } from './controls/live-tools.tsx'
import { StoryList } from './controls/story-list.tsx'
import { Toolbar } from './controls/toolbar.tsx'
import { Inspector } from './inspector/inspector.tsx'
import { Notices } from './parts/notices.tsx'
import { type Size, useSize } from './parts/use-size.ts'
import { Stage } from './stage/stage.tsx'
import { useStore } from './state/store.ts'

/** The width of the stories and the inspector, when they stand beside one surface. */
const SIDE = { least: 480, share: 0.42 }

export function Page(): ReactNode {
  const isDockClosed = useStore(({ view }) => view.isDockClosed)
  const [dockHeight, setDockHeight] = useState(() => Math.round(Math.min(320, Math.max(160, innerHeight * 0.26))))
  const [stageWidth, setStageWidth] = useState<number>()
  const [{ width }, setSize] = useState<Size>({ width: innerWidth, height: innerHeight })
  const ref = useRef<HTMLDivElement>(null)
  useSize(ref, setSize)

  const sideWidth = Math.max(SIDE.least, Math.min(Math.round(width * SIDE.share), width - (stageWidth ?? 0)))
  const isBeside = stageWidth !== undefined && stageWidth + sideWidth <= width
  return (
    <div
      ref={ref}
      className="workbench"
      data-dock={isDockClosed ? 'closed' : 'open'}
      data-beside={isBeside}
      style={{ '--dock-height': `${dockHeight}px`, '--side-width': `${sideWidth}px` } as CSSProperties}
    >
      <Toolbar>
        <LiveTools />
      </Toolbar>
      <StoryList />
      <main className="workbench-main">
        <Stage onWidth={setStageWidth} />
        <ControlBar />
        {!isDockClosed && !isBeside && <DockEdge height={dockHeight} onResize={setDockHeight} />}
        <Notices />
      </main>
      {!isDockClosed && <Inspector />}
    </div>
  )
}
