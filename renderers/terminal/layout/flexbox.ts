import { placeAbsolute } from './absolute.ts'
import { crossRoom, type Flow, flow, isStretchable, measure, ownRoom } from './flex-flow.ts'
import { ALIGN_SHARES, JUSTIFY_SHARES, lineLength } from './flex-line.ts'
import { alignOf, along, exactly, type FlexNode, nearestCell, type Room } from './flex-node.ts'
import { type Axis, both, otherAxis, type Pair } from './flex-style.ts'

/** Moves an edge by the child's offsets and onto a whole cell. Text goes to the cell before, a Box to the nearest. */
function settle(child: FlexNode, axis: Axis, edge: number): number {
  const { start, end = 0 } = child.style.offset[axis]
  const moved = edge + (start ?? -end)
  return child.leaf ? Math.floor(moved) : nearestCell(moved)
}

function placeFlow({ style }: FlexNode, { lines, room, inner, size }: Flow): void {
  const main = style.mainAxis
  const cross = otherAxis(main)
  const isCrossReversed = style.wrap === 'wrap-reverse'

  let lineOffset = style.inset[cross].start
  for (const line of lines) {
    const thickness = style.wrap === 'nowrap' ? size[cross] - both(style.inset[cross]) : line.cross
    // `wrap-reverse` mirrors the lines with their padding, but not the margins and offsets within a line.
    const lineStart = isCrossReversed ? size[cross] - lineOffset - thickness : lineOffset
    const left = size[main] - both(style.inset[main]) - lineLength(line.items, style.gap[main])
    const free = style.justify.startsWith('space') ? Math.max(left, 0) : left
    const { before, between } = JUSTIFY_SHARES[style.justify](line.items.length)

    let distance = free * before
    for (const item of line.items) {
      const child = item.node
      const { margin } = child.style
      const stretched = Math.max(thickness - item.crossMargin, 0)
      const isStretched = stretched !== item.cross && isStretchable(child, style, inner)
      const across = isStretched ? exactly(stretched) : crossRoom(item, style, room, inner)
      layOut(child, along(main, exactly(item.main), across), inner)

      const mainEdge = style.isReversed
        ? size[main] - style.inset[main].end - distance - margin[main].end - child.size[main]
        : style.inset[main].start + distance + margin[main].start
      const share = ALIGN_SHARES[alignOf(child.style, style)]
      const spare = thickness - child.size[cross] - item.crossMargin
      const crossEdge = lineStart + margin[cross].start + spare * (isCrossReversed ? 1 - share : share)
      child.position = along(main, settle(child, main, mainEdge), settle(child, cross, crossEdge))
      distance += item.main + item.mainMargin + style.gap[main] + free * between
    }
    lineOffset += thickness + style.gap[cross]
  }
}

/** Sets the node's size, and the size and position of everything in it. */
export function layOut(node: FlexNode, offered: Pair<Room>, parent: Pair): Pair {
  if (node.leaf) return (node.size = measure(node, offered, parent))
  const sized = flow(node, ownRoom(node, offered, parent), parent)
  node.size = sized.size
  placeFlow(node, sized)
  for (const child of node.children) if (child.style.isAbsolute) placeAbsolute(child, node, layOut)
  return node.size
}
