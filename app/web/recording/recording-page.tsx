import { type ReactNode, useState } from 'react'
import { StoryList } from '../controls/story-list.tsx'
import { StepTimeline } from '../controls/timeline.tsx'
import { ThemeTool, Toolbar } from '../controls/toolbar.tsx'
import { Icon } from '../parts/icon.tsx'
import { Notices } from '../parts/notices.tsx'
import { Stage } from '../stage/stage.tsx'
import { useStore } from '../state/store.ts'
import './recording.css'

/** The previewer, less all that needs a running mod. */
export function RecordingPage(): ReactNode {
  const [stageWidth, setStageWidth] = useState<number>()
  const hasManyMods = useStore(({ index }) => index?.mods.length !== 1)
  return (
    <div className="recording" data-beside={stageWidth !== undefined || hasManyMods}>
      <Toolbar>
        <ThemeTool />
      </Toolbar>
      <StoryList />
      <main className="workbench-main">
        <Stage onWidth={setStageWidth} />
        <div className="control-bar">
          <StepTimeline />
          <p className="recording-note muted">
            <Icon name="info" />A recording: you can hover and scroll, and the slider plays the steps.
          </p>
        </div>
        <Notices />
      </main>
    </div>
  )
}
