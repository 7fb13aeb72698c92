import { childrenOf } from '../../engine/protocol/node-path.ts'
import type { TreeNode } from '../../engine/protocol/tree.ts'

/** The strings beneath a node, in order. */
export const plainText = (node: TreeNode): string =>
  typeof node === 'string' ? node : childrenOf(node).map(plainText).join('')
