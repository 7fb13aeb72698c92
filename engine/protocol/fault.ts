import type { Component } from './component.ts'
import type { NodePath } from './node-path.ts'
import type { SourcePlace } from './problem.ts'

/** Something a mod did that Claude Code would refuse or skip, or that stopped it here. */
export type Fault = {
  /**
   * `stopped`: the mod ran past a time or memory limit, and its process was ended.
   * `gave-up`: modstage stopped waiting for it, so the frame may be an unfinished one.
   * `unhandled`: a promise was rejected, and nothing of the mod's was waiting for it.
   */
  kind: 'refused' | 'hook-failed' | 'redraw-loop' | 'stopped' | 'gave-up' | 'unhandled'
  plugin: string
  event: string
  component?: Component
  /** The whole line, such as `x: ui.render (Pane) refused: REASON; the engine drew its own`. */
  message: string
  reason: string
  path?: NodePath
  /** The path in words, such as `Box > Box[2] > Image[0]`. */
  trail?: string
  place?: SourcePlace
  fix?: string
}

/** The `fix` of a hook that ran past its budget. */
export const NEVER_ANSWERED =
  'It never answered. Look for a promise that nothing settles, or a $.clock.sleep: that wait is the hook’s own time.'
