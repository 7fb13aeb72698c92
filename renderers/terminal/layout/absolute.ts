import { ALIGN_SHARES, JUSTIFY_SHARES } from './flex-line.ts'
import { alignOf, exactly, type FlexNode, nearestCell, ownSize, type Room, type Sizer, UNBOUNDED } from './flex-node.ts'
import { type Axis, both, type Pair, X, Y } from './flex-style.ts'

/** With no offset along an axis, a Box sits about where it would as an only child. */
function restingEdge(child: FlexNode, parent: FlexNode, axis: Axis): number {
  const { mainAxis, isReversed, justify, wrap, inset } = parent.style
  const margin = child.style.margin[axis]
  const free = parent.size[axis] - both(inset[axis]) - child.size[axis]
  if (axis === mainAxis && isReversed) return inset[axis].start + free - margin.end

  const aligned = ALIGN_SHARES[alignOf(child.style, parent.style)]
  const across = wrap === 'wrap-reverse' ? 1 - aligned : aligned
  const justified = justify.startsWith('space') ? 0 : JUSTIFY_SHARES[justify](1).before
  const share = axis === mainAxis ? justified : across
  return nearestCell(inset[axis].start + margin.start + free * share)
}

/** Lays out a Box that has left the flow. Its offsets count from inside its parent's border. */
export function placeAbsolute(child: FlexNode, parent: FlexNode, layOut: Sizer): void {
  const { border } = parent.style
  const { offset, margin } = child.style
  const within: Pair = [parent.size[X] - 2 * border, parent.size[Y] - 2 * border]

  const room = (axis: Axis): Room => {
    const { start, end } = offset[axis]
    const span = start === undefined || end === undefined ? undefined : within[axis] - start - end
    const size = ownSize(child, axis, within) ?? span
    return size === undefined ? UNBOUNDED : exactly(size)
  }
  const size = layOut(child, [room(X), room(Y)], within)

  const edge = (axis: Axis): number => {
    const { start, end } = offset[axis]
    if (start !== undefined) return border + start + margin[axis].start
    if (end !== undefined) return border + within[axis] - end - margin[axis].end - size[axis]
    return restingEdge(child, parent, axis)
  }
  child.position = [edge(X), edge(Y)]
}
