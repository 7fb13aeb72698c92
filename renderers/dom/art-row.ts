import { plainText } from '../../engine/protocol/limits.ts'
import type { TreeNode } from '../../engine/protocol/tree.ts'

export const BOX_OR_BLOCK = /[\u2500-\u259f]/

/** A truncating Text with box or block characters: beside another, Desktop takes it for a row of art. */
export const isArtRow = (node: TreeNode | undefined): boolean =>
  typeof node === 'object' &&
  node.type === 'Text' &&
  (node.props?.wrap ?? 'wrap') !== 'wrap' &&
  BOX_OR_BLOCK.test(plainText(node))
