import type { Device, SiteView } from '../../../engine/protocol/frame.ts'
import type { NodePath } from '../../../engine/protocol/node-path.ts'
import type { Theme } from '../../../engine/protocol/surface.ts'
import type { BoxNode, BoxProps, ImageSource } from '../../../engine/protocol/tree.ts'
import type { RunStyle } from '../line.ts'
import type { Glyph } from '../text/glyphs.ts'
import type { Attention } from './attention.ts'
import type { FlexNode, Leaf } from './flex-node.ts'
import { type FlexStyle, flexStyle, type Pair } from './flex-style.ts'

/** The style of some glyphs, and the elements inside a Text that they belong to. */
export type Pen = { style: (attention: Attention) => RunStyle; paths?: readonly NodePath[] }
export const fixedPen = (style: RunStyle): Pen => ({ style: () => style })
export const PLAIN_PEN = fixedPen({})

export type GlyphRow = readonly Glyph<Pen>[]
/** With `areRuns`, a glyph stands for a whole run of one-cell characters. */
export type Rows = { count: number; at: (row: number) => GlyphRow; shownShare?: number; areRuns?: true }
export const listedRows = (rows: readonly GlyphRow[]): Rows => ({ count: rows.length, at: row => rows[row] ?? [] })

export type Content =
  /** Paints nothing itself. `refit` hears the width that it got, and says whether that changes what it holds. */
  | { kind: 'group'; isClipping?: boolean; rowStarts?: number[]; refit?: (columns: number) => boolean }
  | { kind: 'box'; node: BoxNode; path: NodePath }
  /** `rows` is asked with the block's final size. */
  | { kind: 'text'; rows(columns: number, height: number): Rows; isCut?: boolean; hasInlines?: boolean }
  /** A Button that holds Boxes. Its left column is painted with `bar`. */
  | { kind: 'card'; bar: (attention: Attention) => Glyph | undefined }
  | { kind: 'picture'; source: ImageSource }
  /** The window on the `overflowY="scroll"` Box at `path`. */
  | { kind: 'window'; path: NodePath }
  /** The window's only child, which holds that Box and moves. */
  | { kind: 'scrolled' }
  /** The row that counts what the window hides. */
  | { kind: 'counter' }

/** What building blocks depends on, apart from the tree. */
export type Setting = {
  /** With this, the root is as wide as its content, and no narrower than so. Without, it is stretched. */
  leastColumns?: number
  columns: number
  rows: number
  terminalColumns: number
  theme: Theme
  /** Whether the site has a background of its own, as the dock does. */
  isFilled: boolean
  device?: Device
}

export type BuildContext = Setting & {
  attention: Attention
  fields: SiteView['fields']
  /** Inside `overflowX="scroll"`, where Text is cut instead of wrapped. */
  isCutting?: boolean
  /** The width of the nearest Box that has one in cells, else of the site. */
  fieldColumns: number
  scroll?: { path: NodePath; hiddenRows: number }
}

const GROUP: Content = { kind: 'group' }
const LEAF_STYLE = flexStyle({})
const ZERO: Pair = [0, 0]
const NO_BLOCKS: readonly Block[] = []

/** A rectangle of the drawing. An element is one block or several; the outermost has its `path`. */
export class Block implements FlexNode {
  style: FlexStyle
  readonly content: Content
  readonly children: readonly Block[]
  readonly leaf: Leaf | undefined
  readonly hasText: boolean
  path: NodePath | undefined
  measured: FlexNode['measured']
  position = ZERO
  size = ZERO
  /** The first row that it or anything in it paints, and the row after the last, from its own top. */
  reachTop = 0
  reachBottom = 0

  constructor(style: FlexStyle, content: Content, children = NO_BLOCKS, leaf?: Leaf) {
    this.style = style
    this.content = content
    this.children = children
    this.leaf = leaf
    this.hasText = leaf !== undefined || children.some(child => child.hasText)
  }
}

export const group = (props: BoxProps, children: readonly Block[]): Block =>
  new Block(flexStyle(props), GROUP, children)

export const leaf = (content: Content & Leaf): Block => new Block(LEAF_STYLE, content, NO_BLOCKS, content)
