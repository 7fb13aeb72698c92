import type { Tree } from '../../protocol/tree.ts'
import type { Drawing } from '../host-contract.ts'

/**
 * A drawing on its way to the parent, with its tree as JSON. Node's own serialiser is slower, and on both sides keeps
 * each object that it has met alive until a major collection, so that every minor one has dead trees to copy.
 */
export type PackedDrawing = Omit<Drawing, 'tree'> & { tree: Tree | string }

function survivesJson(value: unknown): boolean {
  if (typeof value === 'number') return Number.isFinite(value) && !Object.is(value, -0)
  if (typeof value !== 'object') return typeof value === 'string' || typeof value === 'boolean'
  return value === null || (Array.isArray(value) ? value : Object.values(value)).every(survivesJson)
}

export const packDrawing = (drawing: Drawing): PackedDrawing =>
  survivesJson(drawing.tree) ? { ...drawing, tree: JSON.stringify(drawing.tree) } : drawing

export const unpackDrawing = ({ tree, ...rest }: PackedDrawing): Drawing => ({
  tree: typeof tree === 'string' ? (JSON.parse(tree) as Tree) : tree,
  ...rest,
})
