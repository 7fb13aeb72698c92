import type { SiteFrame } from '../../engine/protocol/frame.ts'
import { childPath, childrenOf, isWithin, type NodePath } from '../../engine/protocol/node-path.ts'
import type { Tree, TreeNode } from '../../engine/protocol/tree.ts'

/** The hover group that an element joins. Two plugins with one `scope` are two groups. */
function groupOf(node: Tree): string | undefined {
  if (!('hover' in node) || node.hover?.scope === undefined) return undefined
  return `${node.group?.plugin ?? ''}\n${node.hover.scope}`
}

/** The groups with a member under the pointer. A group lights in every site, whichever one the pointer is in. */
export function heatedGroups(sites: readonly Pick<SiteFrame, 'tree' | 'view'>[]): Set<string> {
  const groups = new Set<string>()
  for (const { tree, view } of sites) {
    const { hover } = view
    if (!tree || hover === undefined) continue
    let node: TreeNode | undefined = tree
    const indexes = hover === '' ? [] : hover.split('.')
    for (let depth = 0; typeof node === 'object'; depth++) {
      const group = groupOf(node)
      if (group !== undefined) groups.add(group)
      node = childrenOf(node)[Number(indexes[depth])]
    }
  }
  return groups
}

const keyOf = (node: Tree): string | undefined => (node.type === 'Box' ? node.props?.key : undefined)

/** The elements whose `hover` styles apply, with the pointer on the element at `hover`. */
export function litElements(tree: Tree, hover: NodePath | undefined, groups: ReadonlySet<string>): Set<NodePath> {
  const lit = new Set<NodePath>()
  if (hover === undefined && groups.size === 0) return lit

  const visit = (node: Tree, path: NodePath, isOuterScopeLit: boolean, isKeyTaken: boolean): void => {
    const isUnderPointer = hover !== undefined && isWithin(hover, path)
    const isScopeLit = keyOf(node) === undefined ? isOuterScopeLit : isUnderPointer && !isKeyTaken
    const group = groupOf(node)
    if ('hover' in node && node.hover && (group === undefined ? isScopeLit : groups.has(group))) lit.add(path)

    if (!isUnderPointer && !isScopeLit && groups.size === 0) return
    const keys = new Set<string | undefined>()
    childrenOf(node).forEach((child, index) => {
      if (typeof child === 'string') return
      visit(child, childPath(path, index), isScopeLit, keys.has(keyOf(child)))
      keys.add(keyOf(child))
    })
  }
  visit(tree, '', false, false)
  return lit
}
