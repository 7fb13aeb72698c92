import { childrenOf, inlineText, type NodePath, visitElements } from '../protocol/node-path.ts'
import type { Tree } from '../protocol/tree.ts'

export type Found = { node: Tree; path: NodePath }

export const keyOf = (node: Tree): string | undefined =>
  'props' in node && node.props && 'key' in node.props ? node.props.key : undefined

export function elementsOf(tree: Tree | undefined): Found[] {
  const found: Found[] = []
  if (tree) visitElements(tree, (node, path) => found.push({ node, path }))
  return found
}

export const findByKey = (tree: Tree | undefined, key: string): Found | undefined =>
  elementsOf(tree).find(({ node }) => keyOf(node) === key)

/** What can be read on an element itself. A Box reads as the strings that it holds directly. */
function wordsOf(node: Tree): (string | undefined)[] {
  switch (node.type) {
    case 'Text':
      return [inlineText(node)]
    case 'Button':
    case 'Link':
      return [node.props.label, inlineText(node)]
    case 'Input':
      return [node.props.label, node.props.value, node.props.placeholder]
    case 'Select':
    case 'Progress':
      return [node.props.label]
    case 'Markdown':
      return [node.props.text]
    case 'Code':
      return [node.props.source]
    case 'Image':
    case 'Svg':
      return [node.props.alt]
    default:
      return childrenOf(node).filter(child => typeof child === 'string')
  }
}

/** The first element that reads as this text, or with `isWhole` off, that holds it. */
export function findByText(tree: Tree | undefined, text: string, isWhole: boolean): Found | undefined {
  const matches = (words?: string): boolean => (isWhole ? words?.trim() === text.trim() : !!words?.includes(text))
  return elementsOf(tree).find(({ node }) => wordsOf(node).some(matches))
}
