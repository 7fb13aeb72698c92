import type { Tree, TreeNode } from './tree.ts'

/** Indexes into `children`, joined by dots: `''` is the root and `'0.2'` its first child's third child. */
export type NodePath = string

export const childPath = (path: NodePath, index: number): NodePath => (path === '' ? `${index}` : `${path}.${index}`)

export const isWithin = (path: NodePath, ancestor: NodePath): boolean =>
  ancestor === '' || path === ancestor || path.startsWith(`${ancestor}.`)

export const childrenOf = (node: TreeNode): readonly TreeNode[] =>
  (typeof node !== 'string' && 'children' in node && node.children) || []

export const inlineText = (node: TreeNode): string =>
  typeof node === 'string' ? node : childrenOf(node).map(inlineText).join('')

export function nodeAt(tree: Tree, path: NodePath): TreeNode | undefined {
  let node: TreeNode | undefined = tree
  for (const index of path === '' ? [] : path.split('.')) node = node ? childrenOf(node)[Number(index)] : undefined
  return node
}

/** Visits each element in document order. Strings are left out. */
export function visitElements(tree: Tree, visit: (node: Tree, path: NodePath) => void, path: NodePath = ''): void {
  visit(tree, path)
  const children = childrenOf(tree)
  for (let index = 0; index < children.length; index++) {
    const child = children[index]!
    if (typeof child !== 'string') visitElements(child, visit, childPath(path, index))
  }
}
