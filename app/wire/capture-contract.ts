import type { Frame, SiteFrame, SiteId } from '../../engine/protocol/frame.ts'
import type { Rect } from '../../engine/protocol/geometry.ts'
import type { Intent } from '../../engine/protocol/intent.ts'
import type { SiteMetrics } from '../../engine/protocol/metrics.ts'

/** What a picture shows: some sites of a frame alone, or with no `sites` the whole window. */
export type Shot = {
  frame: Frame
  sites?: SiteFrame[]
  /** Cells of each site's body that are covered up. */
  masks?: Record<SiteId, Rect[]>
}

/** A shot's size in pixels. `threw` is the fault's message, if a site threw as it was drawn. */
export type Shown = { width: number; height: number; threw?: string }

/** What the capture page offers to whoever drives it. */
export type CapturePage = {
  ready: Promise<void>
  /** Draws afresh at the page's top left, with animations frozen. */
  show(shot: Shot): Promise<Shown>
  measure(request: { site: SiteFrame; frame: Frame }): SiteMetrics
  /** Draws a surface that can be used. Its intents go to `window.sendIntent`. */
  present(frame: Frame): void
  /** Resolves once every intent so far has been answered. */
  idle(): Promise<void>
}

declare global {
  interface Window {
    capture: CapturePage
    sendIntent?(intent: Intent): Promise<void>
  }
}
