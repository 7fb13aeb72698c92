import { ALIGN_SHARES, JUSTIFY_SHARES } from './flex-line.ts'
import { exactly, type FlexNode, ownSize, type Room, type Sizer, UNBOUNDED } from './flex-node.ts'
import { type Axis, both, type FlexStyle, type Pair, X, Y } from './flex-style.ts'

/** How far through the free space a Box with no offset sits: where it would as an only child. */
function restingShare(child: FlexStyle, parent: FlexStyle, axis: Axis): number {
  const isMain = axis === parent.mainAxis
  const share = isMain ? JUSTIFY_SHARES[parent.justify](1).before : ALIGN_SHARES[child.alignSelf ?? parent.alignItems]
  return (isMain ? parent.isReversed : parent.wrap === 'wrap-reverse') ? 1 - share : share
}

/** Lays out a Box that has left the flow. Its offsets count from inside its parent's border. */
export function placeAbsolute(child: FlexNode, parent: FlexNode, layOut: Sizer): void {
  const { border, inset } = parent.style
  const { offset, margin } = child.style
  const within: Pair = [parent.size[X] - 2 * border, parent.size[Y] - 2 * border]

  const room = (axis: Axis): Room => {
    const { start, end } = offset[axis]
    const span = start === undefined || end === undefined ? undefined : Math.max(within[axis] - start - end, 0)
    const size = ownSize(child, axis, within) ?? span
    return size === undefined ? UNBOUNDED : exactly(size)
  }
  const size = layOut(child, [room(X), room(Y)], within)

  const coordinate = (axis: Axis): number => {
    const { start, end } = offset[axis]
    if (start !== undefined) return border + start + margin[axis].start
    if (end !== undefined) return border + within[axis] - end - margin[axis].end - size[axis]
    const free = parent.size[axis] - both(inset[axis]) - size[axis] - both(margin[axis])
    return Math.round(inset[axis].start + margin[axis].start + free * restingShare(child.style, parent.style, axis))
  }
  child.position = [coordinate(X), coordinate(Y)]
}
