import { childrenOf } from '../protocol/node-path.ts'
import type { Tree, TreeNode } from '../protocol/tree.ts'
import { copyPlace } from './places.ts'

/** A copy of a node with some fields changed, which keeps its place in the source. */
export const changed = <Node extends Tree>(node: Node, fields: object): Node => copyPlace(node, { ...node, ...fields })

export function without<Props extends object>(props: Props, ...names: string[]): Props {
  return Object.fromEntries(Object.entries(props).filter(([name]) => !names.includes(name))) as Props
}

/** The node itself when no child changes. */
export function mapChildren(node: Tree, map: (child: TreeNode) => TreeNode): Tree {
  const before = childrenOf(node)
  let children: TreeNode[] | undefined
  for (let index = 0; index < before.length; index++) {
    const child = map(before[index]!)
    if (child !== before[index]) (children ??= [...before])[index] = child
  }
  return children ? changed(node, { children }) : node
}

/** Rewrites each element, children first. */
export function mapElements(tree: Tree, map: (node: Tree) => Tree): Tree {
  const mapNode = (child: TreeNode): TreeNode => (typeof child === 'string' ? child : mapElement(child))
  function mapElement(element: Tree): Tree {
    const node = mapChildren(element, mapNode)
    const result = map(node)
    return result === node ? node : copyPlace(node, result)
  }
  return mapElement(tree)
}
