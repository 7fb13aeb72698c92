import { isFields } from '../../protocol/fields.ts'
import { isCard, plainText } from '../../protocol/limits.ts'
import { childrenOf } from '../../protocol/node-path.ts'
import type { Tree, TreeNode } from '../../protocol/tree.ts'
import { BUTTON_CONTENT, fitsInButton } from '../../validator/nesting-rules.ts'
import { describe } from '../../catalog/value-rules.ts'

/** Throws for anything, at any depth, that a Button cannot hold. */
export function checkButtonContent(children: readonly unknown[]): asserts children is TreeNode[] {
  for (const child of children) {
    if (typeof child === 'string') continue
    if (!isFields(child) || !fitsInButton(child as Tree)) {
      const what = isFields(child) && typeof child.type === 'string' ? `<${child.type}>` : describe(child)
      throw new Error(`<Button> holds only ${BUTTON_CONTENT}, not this ${what}. Put it beside the Button.`)
    }
    if (Array.isArray(child.children)) checkButtonContent(child.children)
  }
}

function phrasesOf(node: TreeNode): string[] {
  if (typeof node === 'string' || node.type === 'Text') return [plainText(node).trim()]
  if (node.type === 'Image' || node.type === 'Svg') return [String(node.props?.alt ?? '').trim()]
  return node.type === 'Box' && node.props?.display === 'none' ? [] : childrenOf(node).flatMap(phrasesOf)
}

/** The name of a Button that was given no label: its text, or what can be read on its card. */
export const labelOf = (children: TreeNode[]): string =>
  isCard(children) ? children.flatMap(phrasesOf).filter(Boolean).join(' ') : children.map(plainText).join('')
