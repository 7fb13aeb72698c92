import { imageBytes, isCard, type LimitUse, plainText, progressFigure, serialisedLength } from '../protocol/limits.ts'
import { childrenOf } from '../protocol/node-path.ts'
import type { ButtonNode, Tree, TreeNode } from '../protocol/tree.ts'
import { ELEMENTS } from './elements.ts'

const lengthOf = (...texts: (string | undefined)[]): number => texts.reduce((sum, text) => sum + (text?.length ?? 0), 0)

/** A label that only repeats its Button's line of text costs nothing more. */
const repeatsText = (node: ButtonNode): boolean =>
  node.children !== undefined && !isCard(node.children) && node.props.label === plainText(node)

/** What counts as a node's text beside the `texts` of its row. None of it can be cut short. */
function uncutText(node: Tree): number {
  switch (node.type) {
    case 'Box':
      return lengthOf(node.props?.key)
    case 'Button':
      return repeatsText(node) ? 0 : lengthOf(node.props.label)
    case 'Select':
      return lengthOf(node.props.label, ...node.props.options.map(option => option.label ?? option.value))
    case 'Link':
      return lengthOf(node.props.href)
    case 'Markdown':
      return lengthOf(...(node.props.pressableLinks ?? []))
    case 'Progress':
      return lengthOf(node.props.label, progressFigure(node.props))
    case 'Client':
      return lengthOf(node.props.key, node.props.module) + serialisedLength(node.props.props)
    default:
      return 0
  }
}

function ownText(node: Tree): number {
  if (node.type === 'engine') return 0
  const props = node.props as Record<string, string | undefined>
  let length = uncutText(node)
  for (const name of ELEMENTS[node.type].texts ?? []) length += props[name]?.length ?? 0
  return length
}

/** In a frame these two hold a drawing that is not the hook's, and that has limits of its own. */
const ownChildren = (node: Tree): readonly TreeNode[] =>
  node.type === 'Client' || node.type === 'engine' ? [] : childrenOf(node)

/** What a node and everything in it takes from the text budget. */
export function textCost(node: TreeNode): number {
  if (typeof node === 'string') return node.length
  let cost = ownText(node)
  for (const child of ownChildren(node)) cost += textCost(child)
  return cost
}

/** A drawn tree has been cut already, so its `text` is never far past the limit. */
export function measureLimitUse(tree: Tree): LimitUse {
  const use: LimitUse = { nodes: 0, depth: 0, text: textCost(tree), svgSource: 0, imageBytes: 0, rasterCells: 0 }
  const visit = (node: TreeNode, depth: number): void => {
    use.nodes += 1
    use.depth = Math.max(use.depth, depth)
    if (typeof node === 'string') return
    if (node.type === 'Svg') use.svgSource = Math.max(use.svgSource, node.props.source.length)
    if (node.type === 'Image') use.imageBytes += imageBytes(node.props.source)
    if (node.type === 'Raster') use.rasterCells += node.props.columns * node.props.rows
    for (const child of ownChildren(node)) visit(child, depth + 1)
  }
  visit(tree, 0)
  return use
}
