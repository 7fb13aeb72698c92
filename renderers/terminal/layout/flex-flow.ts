import { breakLines, type FlexItem, flexLine, lineLength } from './flex-line.ts'
import { alignOf, along, atMost, exactly, type FlexNode, minSize, ownSize, type Room, UNBOUNDED } from './flex-node.ts'
import { type Axis, both, type FlexStyle, otherAxis, type Pair, resolveSize, X, Y } from './flex-style.ts'

type FlexLine = { items: FlexItem[]; cross: number }
/** A container's children, sized but not yet placed. `inner` is its room less its padding and border. */
export type Flow = { lines: FlexLine[]; room: Pair<Room>; inner: Pair; size: Pair }

/** The room that a node works in: what its parent offers, unless that is loose and it has a size of its own. */
export function ownRoom(node: FlexNode, offered: Pair<Room>, parent: Pair): Pair<Room> {
  const room = (axis: Axis): Room => {
    const own = offered[axis].isExact ? undefined : ownSize(node, axis, parent)
    const { size, isExact } = own === undefined ? offered[axis] : exactly(own)
    return { size: Math.max(size, minSize(node, axis, parent)), isExact }
  }
  return [room(X), room(Y)]
}

/** Loose room is no limit: a node that holds more comes out larger. */
function fit(node: FlexNode, room: Pair<Room>, parent: Pair, content: Pair): Pair {
  const size = (axis: Axis): number =>
    room[axis].isExact
      ? room[axis].size
      : Math.max(content[axis] + both(node.style.inset[axis]), minSize(node, axis, parent))
  return [size(X), size(Y)]
}

/** The size that a node would take. Nothing is placed. */
export function measure(node: FlexNode, offered: Pair<Room>, parent: Pair): Pair {
  const room = ownRoom(node, offered, parent)
  const [x, y] = room
  if (x.isExact && y.isExact) return [x.size, y.size]
  if (node.measure) return fit(node, room, parent, node.measure(x.size))

  const key = `${x.size} ${x.isExact} ${y.size} ${y.isExact} ${minSize(node, X, parent)} ${minSize(node, Y, parent)}`
  let size = (node.measured ??= new Map()).get(key)
  if (!size) node.measured.set(key, (size = flow(node, room, parent).size))
  return size
}

export const isStretchable = (child: FlexNode, parent: FlexStyle, inner: Pair): boolean =>
  alignOf(child.style, parent) === 'stretch' && ownSize(child, otherAxis(parent.mainAxis), inner) === undefined

/** A child's size before it grows or shrinks. In a row, text first wraps to the whole row. */
function basisOf(child: FlexNode, style: FlexStyle, room: Pair<Room>, inner: Pair): number {
  const main = style.mainAxis
  const cross = otherAxis(main)
  const own = ownSize(child, main, inner)
  if (own !== undefined) return own
  const { margin } = child.style
  const mainRoom = main === X && child.hasText ? atMost(inner[X] - both(margin[X])) : UNBOUNDED
  const isExact = room[cross].isExact && isStretchable(child, style, inner)
  return measure(child, along(main, mainRoom, { size: inner[cross] - both(margin[cross]), isExact }), inner)[main]
}

/** The room across a line. A container that wraps sets no bound, so text in a wrapping column stays on one row. */
export function crossRoom({ node, crossMargin }: FlexItem, style: FlexStyle, room: Pair<Room>, inner: Pair): Room {
  const cross = otherAxis(style.mainAxis)
  const own = ownSize(node, cross, inner)
  if (own !== undefined) return exactly(own)
  if (style.wrap !== 'nowrap') return UNBOUNDED
  const size = inner[cross] - crossMargin
  return room[cross].isExact && isStretchable(node, style, inner) ? exactly(Math.max(size, 0)) : atMost(size)
}

function flexItem(node: FlexNode, style: FlexStyle, room: Pair<Room>, inner: Pair): FlexItem {
  const main = style.mainAxis
  const basis = basisOf(node, style, room, inner)
  const min = resolveSize(node.style.minSize[main], inner[main]) ?? -Infinity
  const mainMargin = both(node.style.margin[main])
  const crossMargin = both(node.style.margin[otherAxis(main)])
  return { node, basis, min, mainMargin, crossMargin, main: Math.max(basis, min), cross: 0 }
}

export function flow(node: FlexNode, room: Pair<Room>, parent: Pair): Flow {
  const { style } = node
  const main = style.mainAxis
  const cross = otherAxis(main)
  const gap = style.gap[main]
  const innerSize = (axis: Axis): number => Math.max(room[axis].size - both(style.inset[axis]), 0)
  const inner: Pair = [innerSize(X), innerSize(Y)]
  const leastLength = minSize(node, main, parent) - both(style.inset[main])

  const sizeLine = (items: FlexItem[]): FlexLine => {
    flexLine(items, inner[main] === Infinity ? Math.max(lineLength(items, gap), leastLength) : inner[main], gap)
    let thickest = 0
    for (const item of items) {
      item.cross = measure(item.node, along(main, exactly(item.main), crossRoom(item, style, room, inner)), inner)[
        cross
      ]
      thickest = Math.max(thickest, item.cross + item.crossMargin)
    }
    return { items, cross: thickest }
  }

  const items = node.children.filter(child => !child.style.isAbsolute).map(child => flexItem(child, style, room, inner))
  const lines = (style.wrap === 'nowrap' ? [items] : breakLines(items, inner[main], gap)).map(sizeLine)
  const contentMain = lines.length > 1 ? inner[main] : Math.max(lineLength(items, gap), 0)
  const contentCross = lines.reduce((total, line) => total + line.cross, style.gap[cross] * (lines.length - 1))
  return { lines, room, inner, size: fit(node, room, parent, along(main, contentMain, contentCross)) }
}
