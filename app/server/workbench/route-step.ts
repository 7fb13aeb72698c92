import type { Step } from '../../../engine/protocol/step.ts'
import { type FrameOf, shownFrame } from '../../wire/shown-frame.ts'

/** A step that is meant for some of the surfaces on show, as steps for the sessions that draw them. */
export function routeStep(frameOf: FrameOf, step: Step): Step[] {
  if (step.on === undefined || 'attach' in step || 'detach' in step) return [step]
  const routed = [step.on].flat().flatMap(from => {
    const on = shownFrame(frameOf, from)?.attachedTo
    return on && from !== 'terminal' ? { ...step, on, from } : []
  })
  return routed.length > 0 && !Array.isArray(step.on) ? routed : [step, ...routed]
}
