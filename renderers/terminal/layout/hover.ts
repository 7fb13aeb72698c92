import { childPath, childrenOf, isWithin, type NodePath } from '../../../engine/protocol/node-path.ts'
import type { BoxNode, ButtonNode, TextNode, Tree, TreeNode } from '../../../engine/protocol/tree.ts'

/** The innermost element under the pointer, the keyed Boxes that it heats, and the hover groups that are lit. */
export type Pointer = { path?: NodePath; owners: ReadonlySet<NodePath>; scopes: ReadonlySet<string> }

type Hoverable = BoxNode | TextNode | ButtonNode

/** Two plugins that use one scope name have two groups. */
const scopeOf = (node: Tree): string | undefined =>
  'hover' in node && node.hover?.scope !== undefined ? `${node.group?.plugin ?? ''}\n${node.hover.scope}` : undefined

/** The keyed Box whose hover applies to `node` and to what it holds. */
export const ownerAt = (node: Tree, path: NodePath, outer: NodePath | undefined): NodePath | undefined =>
  node.type === 'Box' && node.props?.key !== undefined ? path : outer

export function pointerAt(tree: Tree, hover: NodePath | undefined, litScopes: Iterable<string> = []): Pointer {
  const owners = new Set<NodePath>()
  const scopes = new Set(litScopes)
  if (hover === undefined) return { owners, scopes }

  const indexes = hover === '' ? [] : hover.split('.').map(Number)
  let node: TreeNode | undefined = tree
  let path = ''
  let isInText = false
  for (let depth = 0; typeof node === 'object'; depth++) {
    if (ownerAt(node, path, undefined) !== undefined) owners.add(path)
    const scope = scopeOf(node)
    // A Text inside a Text follows its group, but cannot light it.
    if (scope !== undefined && !isInText) scopes.add(scope)
    isInText ||= node.type === 'Text'
    const index = indexes[depth]
    if (index === undefined) break
    node = childrenOf(node)[index]
    path = childPath(path, index)
  }
  return { path: hover, owners, scopes }
}

export function isLit(node: Hoverable, owner: NodePath | undefined, pointer: Pointer): boolean {
  if (!node.hover) return false
  const scope = scopeOf(node)
  return scope === undefined ? owner !== undefined && pointer.owners.has(owner) : pointer.scopes.has(scope)
}

export const isUnderPointer = (path: NodePath, pointer: Pointer): boolean =>
  pointer.path !== undefined && isWithin(pointer.path, path)

export const litBoxProps = (
  node: BoxNode,
  owner: NodePath | undefined,
  pointer: Pointer,
): NonNullable<BoxNode['props']> => {
  const props = node.props ?? {}
  if (!isLit(node, owner, pointer)) return props
  // A hover restyles a border, but adds none.
  return { ...props, ...node.hover, borderStyle: props.borderStyle && (node.hover?.borderStyle ?? props.borderStyle) }
}
