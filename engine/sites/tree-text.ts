import { childrenOf } from '../protocol/node-path.ts'
import type { Tree, TreeNode } from '../protocol/tree.ts'

const WORDED_PROPS = ['label', 'text', 'value', 'placeholder', 'alt']

export const isUndisplayed = (node: Tree): boolean => node.type === 'Box' && node.props?.display === 'none'

/** The words of a tree, a line for each element that a Box holds. */
export function treeText(node: TreeNode, isHidden: (node: Tree) => boolean): string {
  if (typeof node === 'string') return node
  if (isHidden(node)) return ''
  const props: Record<string, unknown> = ('props' in node && node.props) || {}
  const own = node.type === 'Client' ? [] : WORDED_PROPS.map(name => props[name])
  if (node.type === 'Code') own.push(node.props.source)
  if (node.type === 'Select') own.push(...node.props.options.map(({ label, value }) => label ?? value))
  if (node.type === 'Link' && !node.props.label && !node.children?.length) own.push(node.props.href)
  const parts = [...own.filter(part => typeof part === 'string'), ...childrenOf(node).map(at => treeText(at, isHidden))]
  return parts.filter(Boolean).join(node.type === 'Text' ? '' : '\n')
}
