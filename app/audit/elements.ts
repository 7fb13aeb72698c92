import type { Dropped, SiteFrame } from '../../engine/protocol/frame.ts'
import { plainText } from '../../engine/protocol/limits.ts'
import { childPath, childrenOf, type NodePath } from '../../engine/protocol/node-path.ts'
import type { SourcePlace } from '../../engine/protocol/problem.ts'
import type { BoxProps, Tree } from '../../engine/protocol/tree.ts'

/** A node with its surroundings. What a Client drew has the Client's own place. */
export type Element = {
  node: Tree
  path: NodePath
  parent?: Element
  children: Element[]
  place?: SourcePlace
  dropped?: Dropped
}

/** In document order. Our stand-ins for what Claude Code draws itself are no mod's business, and are left out. */
export function elementsOf({ tree, sources }: Pick<SiteFrame, 'tree' | 'sources'>): Element[] {
  const elements: Element[] = []
  const visit = (node: Tree, path: NodePath, parent?: Element): void => {
    if (node.type === 'engine') return
    const source = sources[path]
    const place = source ? { file: source.file, line: source.line, column: source.column } : parent?.place
    const element: Element = { node, path, parent, children: [], place, dropped: source?.dropped }
    elements.push(element)
    parent?.children.push(element)
    childrenOf(node).forEach((child, index) => {
      if (typeof child !== 'string') visit(child, childPath(path, index), element)
    })
  }
  if (tree) visit(tree, '')
  return elements
}

/** The element, then each one round it. */
export function lineage(element: Element | undefined): Element[] {
  const line: Element[] = []
  for (let each = element; each; each = each.parent) line.push(each)
  return line
}

/** As a refusal words it: `Box > Box[2] > Text[0]`. */
export const trailOf = (element: Element): string =>
  lineage(element)
    .map(({ node, path }) => (path === '' ? node.type : `${node.type}[${path.split('.').at(-1)}]`))
    .reverse()
    .join(' > ')

export const boxProps = (element: Element | undefined): BoxProps =>
  (element?.node.type === 'Box' && element.node.props) || {}

export const isRow = (element: Element | undefined): boolean =>
  element?.node.type === 'Box' && !boxProps(element).flexDirection?.startsWith('column')

export const isAbsolute = (element: Element): boolean => boxProps(element).position === 'absolute'

/** Part of a line of text, with no box of its own. */
export const isInline = ({ parent }: Element): boolean => parent?.node.type === 'Text' || parent?.node.type === 'Link'

/** The words that an element shows, with those of the elements in it. */
export const wordsOf = ({ node }: Element): string =>
  plainText(node) || (node.type === 'Button' || node.type === 'Link' ? (node.props.label ?? '') : '')

/** The strings that are an element's own children. */
export const ownWords = ({ node }: Element): string =>
  childrenOf(node)
    .filter(child => typeof child === 'string')
    .join('')

export const hasLetters = (text: string): boolean => /[\p{L}\p{N}]/u.test(text)
