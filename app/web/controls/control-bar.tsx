import type { ReactNode } from 'react'
import { Tool } from '../parts/tool.tsx'
import { WhileConnected } from '../parts/while-connected.tsx'
import { changeView } from '../state/actions.ts'
import { useStore } from '../state/store.ts'
import { Clock } from './clock.tsx'
import { Prompt } from './prompt.tsx'
import { StepTimeline, TurnTimeline } from './timeline.tsx'

export function ControlBar(): ReactNode {
  const isDockClosed = useStore(({ view }) => view.isDockClosed)
  const story = useStore(({ scene }) => `${scene?.root} ${scene?.story.name}`)
  return (
    <div className="control-bar">
      <Prompt />
      <WhileConnected>
        <TurnTimeline key={story} />
        <StepTimeline />
        <Clock />
      </WhileConnected>
      <Tool
        icon="dock"
        label="Inspector"
        aria-pressed={!isDockClosed}
        onClick={() => changeView({ isDockClosed: !isDockClosed })}
      />
    </div>
  )
}
