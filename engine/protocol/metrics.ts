import type { Frame, SiteFrame } from './frame.ts'
import type { Cell, Rect } from './geometry.ts'
import type { NodePath } from './node-path.ts'

/** An element's border box, from the body's top left with nothing scrolled. */
export type ElementBox = Rect & {
  path: NodePath
  /** The part that its ancestors' `overflow` leaves, when that is less than all of it. */
  visible?: Rect
  /** Text only: the share of its characters that truncation leaves, when below 1. */
  shownShare?: number
  /** Text in the terminal: the rows that it paints, when its box has fewer. */
  textRows?: number
  /** A focused Input in the terminal: where each of its wrapped rows starts in its text, in UTF-16 units. */
  rowStarts?: number[]
}

/** What a renderer tells the engine about a site once it is laid out. */
export type SiteMetrics = {
  contentRows: number
  /** In paint order, so the last box that holds a cell is the one on top. */
  boxes: ElementBox[]
  /** The `overflowY="scroll"` Box, on a surface that honours it. Its descendants' boxes are unscrolled too. */
  scrollBox?: { path: NodePath; window: Rect; contentRows: number; bar?: Rect }
  /** Why the renderer could not lay the tree out or paint it. There are no boxes then. */
  threw?: string
  /** Terminal: the text from one cell of the window to another. */
  textOf?(cells: [Cell, Cell]): string
  /** Terminal: the width of the widest row that is drawn. */
  drawnColumns?(): number
  /** Terminal: the link at a cell of a Markdown element, counted from its top left. */
  linkAt?(path: NodePath, cell: Cell): string | undefined
}

export type Measure = (site: SiteFrame, frame: Frame) => SiteMetrics | Promise<SiteMetrics>
