import { createContext, use } from 'react'
import type { Frame } from '../../engine/protocol/frame.ts'
import type { GraphicalSurface, Room } from '../../engine/protocol/room.ts'
import type { OnIntent } from './scope.ts'

/** What every part of one graphical surface's frame shares. */
export type Stage = {
  frame: Frame
  surface: GraphicalSurface
  room: Room
  /** The hover groups with a member under the pointer. */
  groups: ReadonlySet<string>
  /** The same function from one frame to the next. */
  send: OnIntent
  isMeasuring: boolean
}

export const StageContext = createContext<Stage | undefined>(undefined)

export function useStage(): Stage {
  const stage = use(StageContext)
  if (!stage) throw new Error('A part of a frame was drawn outside <SurfaceRoot>.')
  return stage
}
