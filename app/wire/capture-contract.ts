import type { Frame, SiteFrame, SiteId } from '../../engine/protocol/frame.ts'
import type { Rect } from '../../engine/protocol/geometry.ts'
import type { Intent } from '../../engine/protocol/intent.ts'
import type { SiteMetrics } from '../../engine/protocol/metrics.ts'
import type { NodePath } from '../../engine/protocol/node-path.ts'
import type { Theme } from '../../engine/protocol/surface.ts'
import type { DrawnScreen } from '../../renderers/terminal/screen/draw-screen.ts'

/** What a picture shows: some sites of a frame alone, or with no `sites` the whole window. */
export type Shot = {
  frame: Frame
  sites?: SiteFrame[]
  /** In place of the window, what the previewer's stage shows of the frame: the mod's sites and notices. */
  isOwn?: boolean
  /** With `isOwn`, only so many rows of the pane. */
  fold?: number
  /** Cells of each site's body that are covered up. */
  masks?: Record<SiteId, Rect[]>
}

/** Terminal cells that are ready for any output format. `bodies` are the sites, placed in these cells. */
export type Sheet = DrawnScreen & { theme: Theme; background?: string; bodies?: Pick<SiteFrame, 'id' | 'body'>[] }

export type Size = { width: number; height: number }

/** An element that a browser has scrolled, which no frame tells of. It is the `index`th in the one that `within` selects. */
export type Scrolled = { within: string; index: number; left: number; top: number }

/** One surface of a picture that may show several. With a `size`, it keeps that whatever it holds. */
export type Tile = {
  heading?: { name: string; note: string }
  content: Shot | Sheet
  size?: Size
  scrolled?: Scrolled[]
}
/** `scale` is the picture's pixels for each of the page's. */
export type Tiles = { theme: Theme; tiles: Tile[]; across: number; scale?: number }

/** `x` and `y` are the pixel of a site's first cell, and `column` and `row` a cell's size. `rows` is what its tree takes. */
export type ShownTile = Size & {
  bodies: { site: SiteId; x: number; y: number; column: number; row: number; size?: Size; rows?: number }[]
}

/** A shot's size in pixels. `threw` is the fault's message, if a site threw as it was drawn. */
export type Shown = Size & { threw?: string }
export type ShownTiles = Shown & { tiles: ShownTile[] }

/** What the capture page offers to whoever drives it. */
export type CapturePage = {
  ready: Promise<unknown>
  /** Draws afresh at the page's top left, with animations frozen. */
  show(shot: Shot): Promise<Shown>
  showTiles(tiles: Tiles): Promise<ShownTiles>
  measure(request: { site: SiteFrame; frame: Frame }): Promise<SiteMetrics>
  /** The lines that each Text of a site takes. */
  countLines(request: { site: SiteFrame; frame: Frame }): Promise<Record<NodePath, number>>
  /** Draws a surface that can be used. Its intents go to `window.sendIntent`. */
  present(frame: Frame): Promise<void>
  /** Resolves once every intent so far has been answered. */
  idle(): Promise<void>
}

declare global {
  interface Window {
    capture: CapturePage
    sendIntent?(intent: Intent): Promise<void>
  }
}
