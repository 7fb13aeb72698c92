import { breakLines, type FlexItem, flexLine, lineLength } from './flex-line.ts'
import { alignOf, along, atMost, exactly, type FlexNode, minSize, ownSize, type Room, UNBOUNDED } from './flex-node.ts'
import { type Axis, both, type FlexStyle, otherAxis, type Pair, resolveSize, X, Y } from './flex-style.ts'

type FlexLine = { items: FlexItem[]; cross: number }
/** A container's children, sized but not yet placed. `inner` is its room less its padding and border. */
export type Flow = { lines: FlexLine[]; room: Pair<Room>; inner: Pair; size: Pair }

function ownRoomAlong(axis: Axis, node: FlexNode, offered: Room, parent: Pair): Room {
  const own = offered.isExact ? undefined : ownSize(node, axis, parent)
  const room = own === undefined ? offered : exactly(own)
  const min = minSize(node, axis, parent)
  return room.size < min ? { size: min, isExact: room.isExact } : room
}

/** The room that a node works in: what its parent offers, unless that is loose and it has a size of its own. */
export function ownRoom(node: FlexNode, offered: Pair<Room>, parent: Pair): Pair<Room> {
  const x = ownRoomAlong(X, node, offered[X], parent)
  const y = ownRoomAlong(Y, node, offered[Y], parent)
  return x === offered[X] && y === offered[Y] ? offered : [x, y]
}

/** Loose room is no limit: a node that holds more comes out larger. */
const fitAlong = (axis: Axis, node: FlexNode, room: Room, parent: Pair, content: number): number =>
  room.isExact ? room.size : Math.max(content + both(node.style.inset[axis]), minSize(node, axis, parent))

const fit = (node: FlexNode, room: Pair<Room>, parent: Pair, content: Pair): Pair => [
  fitAlong(X, node, room[X], parent, content[X]),
  fitAlong(Y, node, room[Y], parent, content[Y]),
]

const isSameRoom = (a: Room, b: Room): boolean => a.size === b.size && a.isExact === b.isExact

/** The size that a node would take. Nothing is placed. */
export function measure(node: FlexNode, offered: Pair<Room>, parent: Pair): Pair {
  const room = ownRoom(node, offered, parent)
  const x = room[X]
  const y = room[Y]
  if (x.isExact && y.isExact) return [x.size, y.size]
  if (node.leaf) return fit(node, room, parent, node.leaf.measure(x.size))

  const minX = minSize(node, X, parent)
  const minY = minSize(node, Y, parent)
  for (let known = node.measured; known; known = known.earlier) {
    if (isSameRoom(known.x, x) && isSameRoom(known.y, y) && known.minX === minX && known.minY === minY)
      return known.size
  }
  const { size } = flow(node, room, parent)
  node.measured = { x, y, minX, minY, size, earlier: node.measured }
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

/** Grows or shrinks a line's items, and finds how thick that makes it. */
function sizeLine(items: FlexItem[], style: FlexStyle, room: Pair<Room>, inner: Pair, leastLength: number): FlexLine {
  const main = style.mainAxis
  const gap = style.gap[main]
  const length = inner[main] === Infinity ? leastLength : inner[main]
  if (inner[main] !== Infinity || length > lineLength(items, gap)) flexLine(items, length, gap)
  let thickest = 0
  for (const item of items) {
    const offered = along(main, exactly(item.main), crossRoom(item, style, room, inner))
    item.cross = measure(item.node, offered, inner)[otherAxis(main)]
    thickest = Math.max(thickest, item.cross + item.crossMargin)
  }
  return { items, cross: thickest }
}

const innerSize = (axis: Axis, { inset }: FlexStyle, room: Pair<Room>): number =>
  Math.max(room[axis].size - both(inset[axis]), 0)

const isInFlow = (child: FlexNode): boolean => !child.style.isAbsolute

export function flow(node: FlexNode, room: Pair<Room>, parent: Pair): Flow {
  const { style, children } = node
  const main = style.mainAxis
  const gap = style.gap[main]
  const inner: Pair = [innerSize(X, style, room), innerSize(Y, style, room)]
  const leastLength = minSize(node, main, parent) - both(style.inset[main])

  const inFlow = children.every(isInFlow) ? children : children.filter(isInFlow)
  const items = inFlow.map(child => flexItem(child, style, room, inner))
  const lines =
    style.wrap === 'nowrap'
      ? [sizeLine(items, style, room, inner, leastLength)]
      : breakLines(items, inner[main], gap).map(line => sizeLine(line, style, room, inner, leastLength))
  const contentMain = lines.length > 1 ? inner[main] : Math.max(lineLength(items, gap), 0)
  let contentCross = style.gap[otherAxis(main)] * (lines.length - 1)
  for (const line of lines) contentCross += line.cross
  return { lines, room, inner, size: fit(node, room, parent, along(main, contentMain, contentCross)) }
}
