import type { Cell, Rect } from '../protocol/geometry.ts'
import type { SiteMetrics } from '../protocol/metrics.ts'
import { isWithin, type NodePath } from '../protocol/node-path.ts'
import { scrollThumb } from '../protocol/scroll-thumb.ts'
import { clamp } from '../protocol/clamp.ts'

/** What scrolls in a site: its `overflowY="scroll"` Box, or else the whole tree. `top` is its row in the body. */
export type ScrollWindow = { top: number; bodyRows: number; contentRows: number; lastOffset: number; path: NodePath }
export type Block = 'start' | 'center' | 'end' | 'nearest'

/** `counterRows` is what the site gives up to an "n more" row once its tree overflows. */
export function scrollWindow({ contentRows, scrollBox }: SiteMetrics, roomRows: number, counterRows = 0): ScrollWindow {
  const window = scrollBox
    ? { top: scrollBox.window.top, bodyRows: scrollBox.window.rows, contentRows: scrollBox.contentRows }
    : { top: 0, bodyRows: contentRows > roomRows ? Math.max(0, roomRows - counterRows) : roomRows, contentRows }
  return { ...window, lastOffset: Math.max(0, window.contentRows - window.bodyRows), path: scrollBox?.path ?? '' }
}

export const clampOffset = (offset: number, window: ScrollWindow): number =>
  clamp(Math.trunc(offset) || 0, 0, window.lastOffset)

/** Whether the element moves with the window. What lies round a scrolling Box stays put. */
export const scrollsWith = (path: NodePath, metrics: SiteMetrics): boolean =>
  !metrics.scrollBox || isWithin(path, metrics.scrollBox.path)

/** The offset that puts a box where `block` says. It is not clamped, so it tells when the tree is too short. */
export function offsetShowing(box: Rect, block: Block, offset: number, { top, bodyRows }: ScrollWindow): number {
  const first = Math.floor(box.top - top)
  const rows = Math.ceil(box.top - top + box.rows) - first
  const atEnd = first + rows - bodyRows
  if (rows > bodyRows || block === 'start') return first
  if (block === 'end') return atEnd
  if (block === 'center') return first - Math.floor((bodyRows - rows) / 2)
  return clamp(offset, atEnd, first)
}

export type BarPress = { by: number } | { grip: number; isOnThumb: boolean }

/** An arrow moves one row. The thumb is held where it is pressed, and a press on the track holds it by its middle. */
export function pressBar({ row }: Cell, offset: number, window: ScrollWindow): BarPress {
  if (row === window.top) return { by: -1 }
  if (row === window.top + window.bodyRows - 1) return { by: 1 }
  const { start, length } = scrollThumb(window.bodyRows, window.contentRows, offset)
  const grip = row - window.top - 1 - start
  const isOnThumb = grip >= 0 && grip < length
  return { grip: isOnThumb ? grip : Math.floor(length / 2), isOnThumb }
}

export function offsetOfThumb({ row }: Cell, grip: number, window: ScrollWindow): number {
  const freeRows = window.bodyRows - 2 - scrollThumb(window.bodyRows, window.contentRows, 0).length
  const share = (row - window.top - 1 - grip) / Math.max(1, freeRows)
  return clampOffset(Math.round(share * window.lastOffset), window)
}
