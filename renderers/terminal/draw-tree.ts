import type { SiteView } from '../../engine/protocol/frame.ts'
import type { SiteMetrics } from '../../engine/protocol/metrics.ts'
import type { Tree } from '../../engine/protocol/tree.ts'
import type { Setting } from './layout/block.ts'
import { attentionOf } from './layout/attention.ts'
import { layOutTree } from './layout/lay-out-tree.ts'
import type { Line } from './line.ts'
import { paintLayout, type Picture } from './paint/paint-blocks.ts'

export { hoveredScopes } from './layout/attention.ts'
export type { Picture }

export type DrawOptions = Setting & {
  /** Absent: unscrolled, unfocused and with no pointer. */
  view?: SiteView
  /** The row of the screen that the body starts on. Absent: 1, as in a dock. */
  screenRow?: number
  /** Hover groups that the pointer lights from another site. */
  litScopes?: readonly string[]
}

export type Drawing = {
  /** One for each row of the window. Cells that show the site's own background have no `bg`. */
  lines: Line[]
  metrics: SiteMetrics
  pictures: Picture[]
}

/** Where a tree's elements are. The same object is returned for as long as nothing moves. */
export const measureTree = (tree: Tree, options: DrawOptions): SiteMetrics =>
  layOutTree(tree, options, attentionOf(tree, options.view, options.litScopes), options.view?.fields ?? {}).metrics

/** Draws the window that a site's body has on a valid tree. Layouts are kept by the tree's identity: do not change one. */
export function drawTree(tree: Tree, options: DrawOptions): Drawing {
  const { view } = options
  const attention = attentionOf(tree, options.view, options.litScopes)
  const layout = layOutTree(tree, options, attention, view?.fields ?? {})
  const scroll = {
    offset: view?.offset ?? 0,
    isBarHovered: view?.isScrollBarHovered ?? false,
    screenRow: options.screenRow ?? 1,
  }
  return { ...paintLayout(layout, options, attention, scroll), metrics: layout.metrics }
}
