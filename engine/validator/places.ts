import type { Dropped, ElementSource } from '../protocol/frame.ts'
import { childrenOf, type NodePath, visitElements } from '../protocol/node-path.ts'
import type { SourcePlace } from '../protocol/problem.ts'
import type { Tree } from '../protocol/tree.ts'

/** Names the global WeakMap in which bundles note where each element was written. */
export const PLACES_SYMBOL = 'modstage.places'

const shared = globalThis as unknown as Record<symbol, WeakMap<object, SourcePlace> | undefined>
/** Where each node was written. Bundles fill it in; it lives beside the tree so that no mod or test sees it. */
const places = (shared[Symbol.for(PLACES_SYMBOL)] ??= new WeakMap())

const drops = new WeakMap<object, Dropped>()

/** Returns `node`, now known to have lost something that its tree no longer shows. */
export function noteDropped<Node extends object>(node: Node, dropped: Dropped): Node {
  drops.set(node, dropped)
  return node
}

export const placeOf = (node: unknown): SourcePlace | undefined => places.get(node as object)

/** Returns `copy`, now known to have been written where `original` was. */
export function copyPlace<Copy extends object>(original: object, copy: Copy): Copy {
  const place = places.get(original)
  if (place) places.set(copy, place)
  const dropped = drops.get(original)
  return dropped ? noteDropped(copy, dropped) : copy
}

/** Each element's place, in document order. One that was written as plain data takes that of the element around it. */
export function listPlaces(tree: Tree): (ElementSource | undefined)[] {
  const found: (ElementSource | undefined)[] = []
  const visit = (node: Tree, around: SourcePlace | undefined): void => {
    const place = places.get(node) ?? around
    const dropped = drops.get(node)
    found.push(place && dropped ? { ...place, dropped } : place)
    for (const child of childrenOf(node)) if (typeof child !== 'string') visit(child, place)
  }
  visit(tree, undefined)
  return found
}

/** The places that `listPlaces` gave for this tree, or for one that it is a copy of. */
export function placesByPath(tree: Tree, listed: (ElementSource | undefined)[]): Record<NodePath, ElementSource> {
  const found: Record<NodePath, ElementSource> = {}
  let index = 0
  visitElements(tree, (_node, path) => {
    const place = listed[index++]
    if (place) found[path] = place
  })
  return found
}
