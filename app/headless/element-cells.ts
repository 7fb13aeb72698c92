import type { Rect } from '../../engine/protocol/geometry.ts'
import type { ElementBox, SiteMetrics } from '../../engine/protocol/metrics.ts'
import { isWithin, type NodePath } from '../../engine/protocol/node-path.ts'
import type { Tree } from '../../engine/protocol/tree.ts'
import { findByKey, findByText } from '../../engine/sites/find-element.ts'

/** The element with this key, or the first that reads as this text, or else the first that holds it. */
export function pathOf(tree: Tree | undefined, name: { key: string } | { text: string }): NodePath | undefined {
  if ('key' in name) return findByKey(tree, name.key)?.path
  return (findByText(tree, name.text, true) ?? findByText(tree, name.text, false))?.path
}

/** Where an element is in its site's body, once that has scrolled by `offset`. */
export function shownAt(box: ElementBox, { scrollBox }: SiteMetrics, offset: number): Rect {
  const moves = !scrollBox || (box.path !== scrollBox.path && isWithin(box.path, scrollBox.path))
  return { left: box.left, top: box.top - (moves ? offset : 0), columns: box.columns, rows: box.rows }
}
