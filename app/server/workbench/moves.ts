import type { Frame } from '../../../engine/protocol/frame.ts'
import type { UnheardScroll } from '../../../engine/protocol/intent.ts'
import { childrenOf, nodeAt } from '../../../engine/protocol/node-path.ts'
import { isSameDrawing } from '../../../engine/protocol/same-drawing.ts'
import type { Tree, TreeNode } from '../../../engine/protocol/tree.ts'
import type { Moves } from '../../wire/messages.ts'

/** More parts than this that changed, and it is their parent that is named. */
const MOST_PARTS = 2

const nameOf = (node: Tree, index?: number): string => {
  const key = 'props' in node && node.props && 'key' in node.props ? node.props.key : undefined
  return key ? `${node.type} "${key}"` : index === undefined ? node.type : `${node.type}[${index}]`
}

/** The smallest Boxes that hold what differs between two drawings, each as its path in words. */
function changedParts(before: TreeNode | undefined, after: Tree, where: string): string[] {
  const old = before ? childrenOf(before) : []
  const boxes: { child: Tree; index: number }[] = []
  for (const [index, child] of childrenOf(after).entries()) {
    if (typeof child === 'string' || child.type !== 'Box' || isSameDrawing(child, old[index])) continue
    if (boxes.push({ child, index }) > MOST_PARTS) return [where]
  }
  if (boxes.length === 0) return [where]
  return boxes.flatMap(({ child, index }) => changedParts(old[index], child, `${where} > ${nameOf(child, index)}`))
}

/** No frame shows what the browser scrolls, so the page has named it. */
export function unheardMoves({ at, moved, isSideways }: UnheardScroll, { sites }: Frame): Moves {
  const tree = sites.find(({ id }) => 'site' in at && id === at.site)?.tree
  const node = tree && moved !== undefined ? nodeAt(tree, moved) : undefined
  return { windows: typeof node === 'object' ? [`${nameOf(node)}${isSideways ? ' sideways' : ''}`] : [], parts: [] }
}

export function movesBetween(before: Frame, after: Frame): Moves {
  const moves: Moves = { windows: [], parts: [] }
  for (const { id, component, view, tree } of after.sites) {
    const old = before.sites.find(site => site.id === id)
    if (!old) continue
    if (old.view.offset !== view.offset)
      moves.windows.push(`the ${component}'s window, from row ${old.view.offset} to ${view.offset}`)
    if (tree && !isSameDrawing(tree, old.tree)) moves.parts.push(...changedParts(old.tree, tree, nameOf(tree)))
  }
  return moves
}
