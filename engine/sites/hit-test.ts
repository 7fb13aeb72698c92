import { type Cell, contains } from '../protocol/geometry.ts'
import type { ElementBox, SiteMetrics } from '../protocol/metrics.ts'
import type { NodePath } from '../protocol/node-path.ts'
import { scrollsWith } from './scroll.ts'

export const parentPath = (path: NodePath): NodePath => path.slice(0, Math.max(0, path.lastIndexOf('.')))

/** The innermost element that is painted at a cell of the body. */
export function pathAt(metrics: SiteMetrics, cell: Cell, offset: number): NodePath | undefined {
  // A cell is tested at its middle, because boxes have fractions on the graphical surfaces.
  const still = { column: cell.column + 0.5, row: cell.row + 0.5 }
  const scrolled = { ...still, row: still.row + offset }
  const isInWindow = !metrics.scrollBox || contains(metrics.scrollBox.window, still)
  return metrics.boxes.findLast(box => {
    const rect = box.visible ?? box
    return scrollsWith(box.path, metrics) ? isInWindow && contains(rect, scrolled) : contains(rect, still)
  })?.path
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
