import { createContext, use } from 'react'
import type { Frame } from '../../engine/protocol/frame.ts'
import type { GraphicalSurface, Room } from '../../engine/protocol/room.ts'
import type { OnIntent } from './scope.ts'
import type { ThemedLook } from './theme/look-of.ts'

/** What every part of one graphical surface's frame shares. */
export type Stage = {
  /** Its `theme` is the mode that shows. */
  frame: Frame
  look: ThemedLook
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
