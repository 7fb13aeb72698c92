import { type Cell, contains } from '../protocol/geometry.ts'
import type { ElementBox, SiteMetrics } from '../protocol/metrics.ts'
import { nodeAt, type NodePath } from '../protocol/node-path.ts'
import type { Tree } from '../protocol/tree.ts'
import { scrollsWith } from './scroll.ts'

export const parentPath = (path: NodePath): NodePath => path.slice(0, Math.max(0, path.lastIndexOf('.')))

function isFloating(tree: Tree, path: NodePath): boolean {
  const node = nodeAt(tree, path)
  if (typeof node === 'object' && node.type === 'Box' && node.props?.position === 'absolute') return true
  return path !== '' && isFloating(tree, parentPath(path))
}

/** The innermost element at a cell of the body. An absolute Box takes the pointer even from what is painted over it. */
export function pathAt(tree: Tree, metrics: SiteMetrics, cell: Cell, offset: number): NodePath | undefined {
  // A cell is tested at its middle, because boxes have fractions on the graphical surfaces.
  const still = { column: cell.column + 0.5, row: cell.row + 0.5 }
  const scrolled = { ...still, row: still.row + offset }
  const isInWindow = !metrics.scrollBox || contains(metrics.scrollBox.window, still)
  const under = metrics.boxes.filter(box => {
    const rect = box.visible ?? box
    return scrollsWith(box.path, metrics) ? isInWindow && contains(rect, scrolled) : contains(rect, still)
  })
  return (under.findLast(({ path }) => isFloating(tree, path)) ?? under.at(-1))?.path
}

/** An element's box. A Text inside another has none of its own, so it gets the nearest one above it. */
export function boxOf(metrics: SiteMetrics, path: NodePath): ElementBox | undefined {
  const box = metrics.boxes.find(each => each.path === path)
  return box ?? (path === '' ? undefined : boxOf(metrics, parentPath(path)))
}

/** An element's box where it shows now, with the window's offset taken off. */
export function shownBox(metrics: SiteMetrics, path: NodePath, offset: number): ElementBox | undefined {
  const box = boxOf(metrics, path)
  return box && scrollsWith(box.path, metrics) ? { ...box, top: box.top - offset } : box
}
