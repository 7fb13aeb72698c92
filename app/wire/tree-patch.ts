import { diffArrays } from 'diff'
import { childrenOf } from '../../engine/protocol/node-path.ts'
import { isSameDrawing } from '../../engine/protocol/same-drawing.ts'
import type { Tree, TreeNode } from '../../engine/protocol/tree.ts'

/** An element as it differs from an earlier one: all of its own fields, and its children in parts. */
export type TreePatch = Omit<Tree, 'children'> & { children: Part[] }

/** A new child, some of the earlier children as they were, or one of them with changes. */
type Part = TreeNode | [from: number, count: number] | [was: number, patch: TreePatch]

/** Finding more children that came or went takes longer than sending them all. */
const MOST_EDITS = 12

/** A mod mostly draws what it drew before, or the same rows further up. Nothing is returned when a patch is no use. */
export function toTreePatch(before: TreeNode | undefined, after: TreeNode): TreePatch | undefined {
  const [earlier, later] = [before, after].map(node => (node ? [...childrenOf(node)] : []))
  if (!earlier?.length || !later?.length) return undefined
  const changes = diffArrays(earlier, later, { comparator: isSameDrawing, maxEditLength: MOST_EDITS })
  if (!changes) return undefined
  let index = 0
  /** How many children went just before this change. Those that come in their place are likely to resemble them. */
  let gone = 0
  const children = changes.flatMap(({ added, removed, count, value }): Part[] => {
    const [from, replaced] = [index - gone, gone]
    gone = removed ? count : 0
    if (!added) index += count
    if (!added) return removed ? [] : [[index - count, count]]
    return value.map((child, place) => {
      const patch = place < replaced ? toTreePatch(earlier[from + place], child) : undefined
      return patch ? [from + place, patch] : child
    })
  })
  return { ...(after as Tree), children }
}

/** Children that were kept are the same objects as before. */
export function fromTreePatch(patch: TreePatch, before: Tree): Tree {
  const earlier = childrenOf(before)
  const children = patch.children.flatMap(part => {
    if (!Array.isArray(part)) return part
    const [index, rest] = part
    return typeof rest === 'number' ? earlier.slice(index, index + rest) : fromTreePatch(rest, earlier[index] as Tree)
  })
  return { ...patch, children } as Tree
}
