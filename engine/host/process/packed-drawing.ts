import type { ElementSource } from '../../protocol/frame.ts'
import type { Tree } from '../../protocol/tree.ts'
import { listPlaces, placesByPath } from '../../validator/places.ts'
import type { Drawing } from '../host-contract.ts'

/**
 * A drawing on its way to the parent, with its tree as JSON. Node's own serialiser is slower, and on both sides keeps
 * each object that it has met alive until a major collection, so that every minor one has dead trees to copy.
 */
export type PackedDrawing = Omit<Drawing, 'tree' | 'sources'> & {
  tree: Tree | string
  places: (ElementSource | undefined)[]
}

function survivesJson(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0)
  if (typeof value !== 'object') return typeof value === 'string' || typeof value === 'boolean'
  return value === null || (Array.isArray(value) ? value : Object.values(value)).every(survivesJson)
}

export const packDrawing = ({ tree, ...rest }: Omit<Drawing, 'sources'>): PackedDrawing => ({
  tree: survivesJson(tree) ? JSON.stringify(tree) : tree,
  places: listPlaces(tree),
  ...rest,
})

export function unpackDrawing({ tree: packed, places, ...rest }: PackedDrawing): Drawing {
  const tree = typeof packed === 'string' ? (JSON.parse(packed) as Tree) : packed
  return { tree, sources: placesByPath(tree, places), ...rest }
}
