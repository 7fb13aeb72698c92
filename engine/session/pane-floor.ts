import { DOCK_FLOOR, UNASKED_FLOOR } from '../sites/seats.ts'
import type { Stage } from './stage.ts'

/** The narrowest terminal that shows this pane. */
export const floorOf = (stage: Stage, id: string): number => (stage.familiarPanes.has(id) ? DOCK_FLOOR : UNASKED_FLOOR)

export const waitingReason = (stage: Stage, id: string): string =>
  `nobody asked for pane "${id}", so it waits for a terminal of ${floorOf(stage, id)} columns; ` +
  `this one has ${stage.window.columns}`
