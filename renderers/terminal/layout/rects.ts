import type { Rect } from '../../../engine/protocol/geometry.ts'
import type { Block } from './block.ts'
import { X, Y } from './flex-style.ts'

export const rectOf = ({ position, size }: Block, parent: Pick<Rect, 'left' | 'top'>): Rect => ({
  left: parent.left + position[X],
  top: parent.top + position[Y],
  columns: size[X],
  rows: size[Y],
})

export function intersect(a: Rect, b: Rect): Rect {
  const left = Math.max(a.left, b.left)
  const top = Math.max(a.top, b.top)
  return {
    left,
    top,
    columns: Math.max(Math.min(a.left + a.columns, b.left + b.columns) - left, 0),
    rows: Math.max(Math.min(a.top + a.rows, b.top + b.rows) - top, 0),
  }
}

export const overlaps = (a: Rect, b: Rect): boolean =>
  a.left < b.left + b.columns && b.left < a.left + a.columns && a.top < b.top + b.rows && b.top < a.top + a.rows

export const insideBorder = ({ left, top, columns, rows }: Rect, { style: { border } }: Block): Rect => ({
  left: left + border,
  top: top + border,
  columns: Math.max(columns - 2 * border, 0),
  rows: Math.max(rows - 2 * border, 0),
})

export function isClipping({ content }: Block): boolean {
  if (content.kind === 'box') return content.node.props?.overflow === 'hidden'
  return content.kind === 'group' ? content.isClipping === true : content.kind === 'window' || content.kind === 'card'
}

/** Text that was left more room than the site has wraps at the site's edge. */
export const textColumns = (rect: Rect, siteColumns: number): number => Math.min(rect.columns, siteColumns - rect.left)
