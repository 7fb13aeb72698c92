import { placeAbsolute } from './absolute.ts'
import { ALIGN_SHARES, breakLines, type FlexItem, flexLine, JUSTIFY_SHARES, lineLength } from './flex-line.ts'
import { along, atMost, exactly, type FlexNode, minSize, ownSize, type Room, UNBOUNDED } from './flex-node.ts'
import { type Align, type Axis, both, type FlexStyle, otherAxis, type Pair, X, Y } from './flex-style.ts'

const F = (name: string): boolean => Boolean((globalThis as { FLAGS?: Record<string, boolean> }).FLAGS?.[name])

const nearestCell = (v: number): number =>
  F('negfloor') && v < 0 ? Math.floor(v) : Math.sign(v) * Math.round(Math.abs(v)) + 0
type FlexLine = { items: FlexItem[]; cross: number }
/** A container's children, sized but not yet placed. */
type Flow = { lines: FlexLine[]; room: Pair<Room>; inner: Pair; size: Pair }

const alignOf = (child: FlexNode, parent: FlexStyle): Align => child.style.alignSelf ?? parent.alignItems

/** A node's own size beats what its parent offers. */
function ownRoom(node: FlexNode, offered: Pair<Room>, parent: Pair): Pair<Room> {
  const room = (axis: Axis): Room => {
    const own = ownSize(node, axis, parent)
    const { size, isExact } = own === undefined || (offered[axis].isExact && !F('own')) ? offered[axis] : exactly(own)
    return { size: Math.max(size, minSize(node, axis, parent)), isExact }
  }
  return [room(X), room(Y)]
}

function fit(node: FlexNode, room: Pair<Room>, parent: Pair, content: Pair): Pair {
  const size = (axis: Axis): number =>
    room[axis].isExact
      ? room[axis].size
      : Math.max(content[axis] + both(node.style.inset[axis]), minSize(node, axis, parent))
  return [size(X), size(Y)]
}

function measure(node: FlexNode, offered: Pair<Room>, parent: Pair): Pair {
  const room = ownRoom(node, offered, parent)
  const [x, y] = room
  if (x.isExact && y.isExact) return [x.size, y.size]
  if (node.measure) return fit(node, room, parent, node.measure(x.size))

  const key = `${x.size} ${x.isExact} ${y.size} ${y.isExact} ${minSize(node, X, parent)} ${minSize(node, Y, parent)}`
  let size = (node.measured ??= new Map()).get(key)
  if (!size) node.measured.set(key, (size = flow(node, room, parent).size))
  return size
}

const hasLeaf = (node: FlexNode): boolean => node.measure !== undefined || node.children.some(hasLeaf)

function flow(node: FlexNode, room: Pair<Room>, parent: Pair): Flow {
  const { style } = node
  const main = style.mainAxis
  const cross = otherAxis(main)
  const inner: Pair = [
    Math.max(room[X].size - both(style.inset[X]), 0),
    Math.max(room[Y].size - both(style.inset[Y]), 0),
  ]

  const items = node.children
    .filter(child => !child.style.isAbsolute)
    .map((child): FlexItem => {
      const crossMargin = both(child.style.margin[cross])
      let basis = ownSize(child, main, inner)
      if (basis === undefined) {
        const isStretched =
          room[cross].isExact && alignOf(child, style) === 'stretch' && ownSize(child, cross, inner) === undefined
        const crossRoom = { size: inner[cross] - crossMargin, isExact: isStretched }
        const mainRoom =
          main === X && (F('noLeaf') || hasLeaf(child)) ? atMost(inner[X] - both(child.style.margin[X])) : UNBOUNDED
        basis = measure(child, along(main, mainRoom, crossRoom), inner)[main]
      }
      const min = minSize(child, main, inner)
      const mainMargin = both(child.style.margin[main])
      return { node: child, basis, min, mainMargin, crossMargin, main: Math.max(basis, min), cross: 0 }
    })

  const gap = style.gap[main]
  const lines = (style.wrap === 'nowrap' ? [items] : breakLines(items, inner[main], gap)).map((line): FlexLine => {
    const least = minSize(node, main, parent) - both(style.inset[main])
    flexLine(line, inner[main] === Infinity ? Math.max(lineLength(line, gap), least) : inner[main], gap)
    let thickest = 0
    for (const item of line) {
      item.cross = measure(item.node, along(main, exactly(item.main), crossRoomOf(item, style, room, inner)), inner)[
        cross
      ]
      thickest = Math.max(thickest, item.cross + item.crossMargin)
    }
    return { items: line, cross: thickest }
  })

  const contentMain =
    lines.length > 1 && !F('wrapMain')
      ? inner[main]
      : lines.reduce((longest, line) => Math.max(longest, lineLength(line.items, gap)), 0)
  const contentCross = lines.reduce((total, line) => total + line.cross, style.gap[cross] * (lines.length - 1))
  return { lines, room, inner, size: fit(node, room, parent, along(main, contentMain, contentCross)) }
}

function crossRoomOf(item: FlexItem, style: FlexStyle, room: Pair<Room>, inner: Pair): Room {
  const cross = otherAxis(style.mainAxis)
  const own = ownSize(item.node, cross, inner)
  if (own !== undefined) return exactly(own)
  const isStretched = room[cross].isExact && style.wrap === 'nowrap' && alignOf(item.node, style) === 'stretch'
  return isStretched
    ? exactly(Math.max(inner[cross] - item.crossMargin, 0))
    : style.wrap !== 'nowrap'
      ? UNBOUNDED
      : atMost(inner[cross] - item.crossMargin)
}

function placeFlow(node: FlexNode, { lines, room, inner, size }: Flow): void {
  const { style } = node
  const main = style.mainAxis
  const cross = otherAxis(main)
  const isCrossReversed = style.wrap === 'wrap-reverse'
  const innerMain = size[main] - both(style.inset[main])
  const innerCross = size[cross] - both(style.inset[cross])

  /** `distance` counts from the side where the axis starts, to the child's margin. */
  const coordinate = (child: FlexNode, axis: Axis, distance: number, isReversed: boolean): number => {
    const { margin, offset } = child.style
    const shift = offset[axis].start ?? -(offset[axis].end ?? 0)
    const snap = child.measure ? Math.floor : nearestCell
    return isReversed
      ? snap(size[axis] - style.inset[axis].end - distance - margin[axis].end - child.size[axis] + shift)
      : snap(style.inset[axis].start + distance + margin[axis].start + shift)
  }

  let lineStart = 0
  for (const line of lines) {
    const thickness = style.wrap === 'nowrap' ? innerCross : line.cross
    const free = innerMain - lineLength(line.items, style.gap[main])
    const { before, between } = JUSTIFY_SHARES[style.justify](line.items.length)
    const shared = style.justify.startsWith('space') ? Math.max(free, 0) : free
    let distance = shared * before
    for (const item of line.items) {
      const child = item.node
      const align = alignOf(child, style)
      const stretched = Math.max(thickness - item.crossMargin, 0)
      const isStretched = align === 'stretch' && ownSize(child, cross, inner) === undefined && stretched !== item.cross
      const crossRoom = isStretched ? exactly(stretched) : crossRoomOf(item, style, room, inner)
      layOut(child, along(main, exactly(item.main), crossRoom), inner)
      const crossDistance = lineStart + (thickness - child.size[cross] - item.crossMargin) * ALIGN_SHARES[align]
      child.position = along(
        main,
        coordinate(child, main, distance, style.isReversed),
        coordinate(child, cross, crossDistance, isCrossReversed),
      )
      distance += item.main + item.mainMargin + style.gap[main] + shared * between
    }
    lineStart += thickness + style.gap[cross]
  }
}

/** Sets the node's size, and the size and position of everything in it. */
export function layOut(node: FlexNode, offered: Pair<Room>, parent: Pair): Pair {
  if (node.measure) return (node.size = measure(node, offered, parent))
  const sized = flow(node, ownRoom(node, offered, parent), parent)
  node.size = sized.size
  placeFlow(node, sized)
  for (const child of node.children) if (child.style.isAbsolute) placeAbsolute(child, node, layOut)
  return node.size
}
