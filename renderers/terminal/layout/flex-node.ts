import { type Align, type Axis, type FlexStyle, type Pair, resolveSize, rounded, X } from './flex-style.ts'

/** What the flexbox needs to know of an element, and where it writes its answer. */
export type FlexNode = {
  style: FlexStyle
  children: readonly FlexNode[]
  leaf: Leaf | undefined
  /** Whether it, or anything in it, is a leaf. */
  hasText: boolean
  /** From the corner of the parent's border box. */
  position: Pair
  size: Pair
  /** The sizes measured so far, by the room they were measured in. Without it, nesting costs exponential time. */
  measured: Measured | undefined
}

/** What sizes itself, given at most so many columns, which may be `Infinity`. */
export type Leaf = { measure(columns: number): Pair }

type Measured = { x: Room; y: Room; minX: number; minY: number; size: Pair; earlier?: Measured }

/** The room that a node gets along one axis: exactly `size`, or at most `size`, which may be `Infinity`. */
export type Room = { size: number; isExact: boolean }

export const exactly = (size: number): Room => ({ size, isExact: true })
export const atMost = (size: number): Room => ({ size, isExact: false })
export const UNBOUNDED = atMost(Infinity)

/** A pair from its value along `axis` and its value across it. */
export const along = <Value>(axis: Axis, main: Value, cross: Value): Pair<Value> =>
  axis === X ? [main, cross] : [cross, main]

export function ownSize(node: FlexNode, axis: Axis, parent: Pair): number | undefined {
  const size = node.style.size[axis]
  return size === undefined ? undefined : rounded(resolveSize(size, parent[axis]))
}

export function minSize(node: FlexNode, axis: Axis, parent: Pair): number {
  const size = node.style.minSize[axis]
  return size === undefined ? -Infinity : (rounded(resolveSize(size, parent[axis])) ?? -Infinity)
}

export const alignOf = (child: FlexStyle, parent: FlexStyle): Align => child.alignSelf ?? parent.alignItems

/** A half goes away from zero. */
export const nearestCell = (edge: number): number => (edge < 0 ? 0 - Math.round(-edge) : Math.round(edge))

/** Finds a node's size in its room. `parent` is what its percentages count from. */
export type Sizer = (node: FlexNode, room: Pair<Room>, parent: Pair) => Pair
