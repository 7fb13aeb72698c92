import type { Rect } from '../../../engine/protocol/geometry.ts'
import type { ElementBox } from '../../../engine/protocol/metrics.ts'
import { cellPixels } from './cell-pixels.ts'
import { contentOf } from './content-rows.ts'

type Edges = { left: number; top: number; right: number; bottom: number }

const EVERYWHERE: Edges = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity }
/** Browsers lay out in 64ths of a pixel, so a whole number of cells comes back a hair off. */
const SNAP = 0.03
/** A `mono` Box's cell is this much narrower than the body's, and its whole cells should stay whole. */
const MONO_DRIFT = 0.003

function cells(value: number, drift = 0): number {
  const whole = Math.round(value)
  return (Math.abs(value - whole) < SNAP + drift * Math.abs(whole) ? whole : Math.round(value * 1000) / 1000) || 0
}

function overlap(a: Edges, b: Edges): Edges {
  const left = Math.max(a.left, b.left)
  const top = Math.max(a.top, b.top)
  return {
    left,
    top,
    right: Math.max(left, Math.min(a.right, b.right)),
    bottom: Math.max(top, Math.min(a.bottom, b.bottom)),
  }
}

/** By the length of its lines, which for proportional text is close to the share of its characters. */
function shownShare(text: Element, box: Edges): number {
  const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT)
  const range = document.createRange()
  let total = 0
  let shown = 0
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    range.selectNodeContents(node)
    const part = node.parentElement?.closest('.el-head, .el-tail')
    const window = part ? overlap(box, part.getBoundingClientRect()) : box
    let last: DOMRect | undefined
    for (const line of range.getClientRects()) {
      // Chromium lists a cut line twice: whole, and then the part before the ellipsis.
      const isRepeat = last !== undefined && line.top === last.top && line.left >= last.left && line.right <= last.right
      if (isRepeat) continue
      last = line
      total += line.width
      const { left, right } = overlap(line, window)
      if ((line.top + line.bottom) / 2 < window.bottom) shown += right - left
    }
  }
  return total - shown < 1 ? 1 : Math.round((shown / total) * 1000) / 1000
}

const CUT_TEXT = '.el-text:is(.cut-end, .cut-start, .cut-middle, .clip, .clamps)'

/** Every element that is laid out under a site's body, in paint order. */
export function elementBoxes(body: Element): ElementBox[] {
  const origin = body.getBoundingClientRect()
  const { column, row } = cellPixels(body)
  const inCells = ({ left, top, right, bottom }: Edges): Rect => ({
    left: cells((left - origin.left) / column, MONO_DRIFT),
    top: cells((top - origin.top) / row),
    columns: cells((right - left) / column, MONO_DRIFT),
    rows: cells((bottom - top) / row),
  })
  const line = body.parentElement?.classList.contains('is-one-line') ? origin : undefined
  const boxes: ElementBox[] = []

  function visit(element: Element, clip: Edges): void {
    if (element.getClientRects().length === 0) return
    const edges = element.getBoundingClientRect()
    const path = element.getAttribute('data-path')
    if (path !== null) {
      const rect = inCells(edges)
      const visible = inCells(overlap(edges, clip))
      const cutAt = element.matches(CUT_TEXT) ? edges : element.matches('.el-text') ? line : undefined
      const share = cutAt ? shownShare(element, cutAt) : 1
      const isClipped = visible.columns < rect.columns || visible.rows < rect.rows
      boxes.push({ ...rect, path, ...(isClipped && { visible }), ...(share < 1 && { shownShare: share }) })
    }
    if (element.matches('.el-code, .el-markdown')) return
    const inner = element.matches('.clips, .el-client') ? overlap(clip, edges) : clip
    for (const child of element.children) visit(child, inner)
  }
  visit(contentOf(body), EVERYWHERE)
  return boxes
}
