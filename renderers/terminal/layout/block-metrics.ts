import type { Rect } from '../../../engine/protocol/geometry.ts'
import type { ElementBox, SiteMetrics } from '../../../engine/protocol/metrics.ts'
import type { NodePath } from '../../../engine/protocol/node-path.ts'
import type { Block, Rows } from './block.ts'
import { X, Y } from './flex-style.ts'
import { insideBorder, intersect, isClipping, rectOf, textColumns } from './rects.ts'

const FAR = 2 ** 29
const EVERYWHERE: Rect = { left: -FAR, top: -FAR, columns: 2 * FAR, rows: 2 * FAR }

/** The rectangle round the glyphs of each Text or Link that is inside another. */
function inlineRects(rows: Rows, origin: Rect): Map<NodePath, Rect> {
  const rects = new Map<NodePath, Rect>()
  for (let row = 0; row < rows.count; row++) {
    const top = origin.top + row
    let left = origin.left
    for (const { width, style } of rows.at(row)) {
      for (const path of style.paths ?? []) {
        let rect = rects.get(path)
        if (!rect) rects.set(path, (rect = { left, top, columns: 0, rows: 1 }))
        const right = Math.max(rect.left + rect.columns, left + width)
        rect.left = Math.min(rect.left, left)
        rect.columns = right - rect.left
        rect.rows = top + 1 - rect.top
      }
      left += width
    }
  }
  return rects
}

/** The bar is at the window's right edge, if the Box has padding there: a column in, from three columns up. */
function scrollMetrics({ children: [scrolled] }: Block, path: NodePath, window: Rect): SiteMetrics['scrollBox'] {
  const contentRows = scrolled?.size[Y] ?? 0
  const style = scrolled?.children[0]?.style
  const padding = style ? style.inset[X].end - style.border : 0
  if (padding < 1 || contentRows <= window.rows) return { path, window, contentRows }
  const left = window.left + window.columns - (padding < 3 ? 1 : 2)
  return { path, window, contentRows, bar: { ...window, left, columns: 1 } }
}

/** Lists the boxes of a laid-out drawing, and notes in each block which rows it paints. */
export function blockMetrics(root: Block, siteColumns: number): SiteMetrics {
  const metrics: SiteMetrics = { contentRows: root.size[Y], boxes: [] }

  const addBox = (path: NodePath, rect: Rect, clip: Rect, shownShare?: number, rowStarts?: number[]): void => {
    const { left, top } = rect
    const box: ElementBox = { path, left, top, columns: Math.max(rect.columns, 0), rows: Math.max(rect.rows, 0) }
    const visible = intersect(rect, clip)
    if (visible.columns < rect.columns || visible.rows < rect.rows) box.visible = visible
    if (shownShare !== undefined) box.shownShare = shownShare
    if (rowStarts) box.rowStarts = rowStarts
    metrics.boxes.push(box)
  }

  const visit = (block: Block, parent: Rect, clip: Rect): void => {
    const { content, path } = block
    const rect = rectOf(block, parent)
    const columns = textColumns(rect, siteColumns)
    const rows =
      content.kind === 'text' && (content.isCut || content.hasInlines) ? content.rows(columns, rect.rows) : undefined
    const rowStarts = content.kind === 'group' ? content.rowStarts : undefined
    if (path !== undefined) addBox(path, rect, clip, rows?.shownShare, rowStarts)
    const textRows = block.leaf?.measure(columns)[Y] ?? 0
    const box = path === undefined ? undefined : metrics.boxes.at(-1)
    if (box && textRows > box.rows) box.textRows = textRows
    if (rows) for (const [inner, innerRect] of inlineRects(rows, rect)) addBox(inner, innerRect, clip)

    let innerClip = isClipping(block) ? intersect(clip, insideBorder(rect, block)) : clip
    if (content.kind === 'window') {
      metrics.scrollBox = scrollMetrics(block, content.path, rect)
      // Scrolling can bring any of its rows into view.
      innerClip = { ...innerClip, top: EVERYWHERE.top, rows: EVERYWHERE.rows }
    }

    block.reachTop = 0
    block.reachBottom = Math.max(rect.rows, textRows, 2 * block.style.border)
    for (const child of block.children) {
      visit(child, rect, innerClip)
      if (isClipping(block)) continue
      block.reachTop = Math.min(block.reachTop, child.position[Y] + child.reachTop)
      // The top of the screen stops an absolute Box, so it can show however far its parent has scrolled.
      block.reachBottom = Math.max(
        block.reachBottom,
        child.style.isAbsolute ? FAR : child.position[Y] + child.reachBottom,
      )
    }
  }

  visit(root, { left: 0, top: 0, columns: 0, rows: 0 }, EVERYWHERE)
  return metrics
}
