import { isRegExp } from 'node:util/types'
import { fieldsOf, isFields, type Fields } from '../../protocol/fields.ts'
import { childrenOf, visitElements } from '../../protocol/node-path.ts'
import type { Tree, TreeNode } from '../../protocol/tree.ts'

export const propsOf = (node: Tree): Fields => ('props' in node && node.props) || {}

/** What an element shows. A picture's `alt` counts only inside a Button. */
function textOf(node: TreeNode, isInButton = false): string {
  if (typeof node === 'string') return node
  const inner = (): string =>
    childrenOf(node)
      .map(child => textOf(child, isInButton || node.type === 'Button'))
      .join('')
  switch (node.type) {
    case 'Button':
      return childrenOf(node).length > 0 ? inner() : node.props.label
    case 'Link':
      return `${node.props.label ?? ''}${inner()}` || node.props.href
    case 'Markdown':
      return node.props.text
    case 'Code':
      return node.props.source
    case 'Input':
      return node.props.value ?? ''
    case 'Progress': {
      const { label, value, valueText } = node.props
      return `${label} ${valueText ?? (value === undefined ? 'Running…' : `${Math.round(value * 100)}%`)}`
    }
    case 'Svg':
    case 'Image':
      return isInButton ? ` ${node.props.alt}` : ''
    default:
      return inner()
  }
}

export function elementsOf(tree: Tree, wanted: (node: Tree) => boolean): Tree[] {
  const found: Tree[] = []
  visitElements(tree, node => void (wanted(node) && found.push(node)))
  return found
}

export function readQuery(query: unknown): Fields {
  const { text } = fieldsOf(query)
  if (isFields(query) && (text === undefined || typeof text === 'string' || isRegExp(text))) return query
  throw new TypeError('find takes { type?, key?, text?, in? }, with text a string or a RegExp')
}

/** The elements that a query matches, outermost first. */
export function findElements(tree: Tree, { type, key, text }: Fields): Tree[] {
  const shows = (node: Tree): boolean =>
    isRegExp(text) ? textOf(node).search(text) !== -1 : textOf(node).includes(`${text}`)
  return elementsOf(
    tree,
    node =>
      node.type !== 'engine' &&
      (type === undefined || node.type === type) &&
      (key === undefined || propsOf(node).key === key) &&
      (text === undefined || shows(node)),
  )
}

/** An element as `find` gives it. */
export const describeElement = (node: Tree): Fields => ({
  type: node.type,
  key: propsOf(node).key,
  props: propsOf(node),
  text: textOf(node),
  children: childrenOf(node),
})
