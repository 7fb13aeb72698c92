import { childPath, childrenOf, type NodePath } from '../../../engine/protocol/node-path.ts'
import { printable } from '../../../engine/protocol/printable.ts'
import type { Tree, TreeNode } from '../../../engine/protocol/tree.ts'
import { digest } from '../../../engine/wording/safe-name.ts'

/** Props that hold a picture, which no reader wants spelt out. */
const PICTURE_PROPS: Partial<Record<Tree['type'], string>> = { Svg: 'source', Image: 'source', Raster: 'cells' }
/** Props that hold a document, which reads and diffs best a line at a time. */
const DOCUMENT_PROPS: Partial<Record<Tree['type'], string>> = { Code: 'source', Markdown: 'text' }

export const quote = (value: unknown): string => printable(JSON.stringify(value) ?? 'undefined')

function attributes(node: Tree): string[] {
  const props: Record<string, unknown> = {
    ...('props' in node ? node.props : {}),
    ...('hover' in node ? { hover: node.hover } : {}),
  }
  // A Client's props reach the eye only through what it draws.
  const omitted = node.type === 'Client' ? 'props' : DOCUMENT_PROPS[node.type]
  return Object.keys(props)
    .filter(name => name !== omitted && props[name] !== undefined)
    .toSorted()
    .map(name => {
      const value = props[name]
      if (name === PICTURE_PROPS[node.type]) return `${name}=sha256:${digest(JSON.stringify(value), 12)}`
      return value === true ? name : `${name}=${quote(value)}`
    })
}

const documentOf = (node: Tree): string | undefined =>
  node.type === 'Code' ? node.props.source : node.type === 'Markdown' ? node.props.text : undefined

function wordsOf(node: TreeNode): string {
  if (typeof node === 'string') return node.trim()
  const label = node.type === 'Button' || node.type === 'Link' ? node.props.label : undefined
  return [label, documentOf(node), ...childrenOf(node).map(wordsOf)].filter(Boolean).join(' ')
}

/** A tree as indented elements, props and text. A masked element keeps only its type. */
export function outline(tree: Tree, masked: ReadonlySet<NodePath> = new Set()): string[] {
  const lines: string[] = []
  const add = (node: TreeNode, path: NodePath, indent: string): unknown => {
    if (typeof node === 'string') return lines.push(indent + quote(node))
    if (masked.has(path)) return lines.push(`${indent}${node.type} (masked)`)
    // The shape of our stand-in is not the mod's work, but its words may be: a hook can rewrite a site's props.
    if (node.type === 'engine') return lines.push(`${indent}(drawn by Claude Code) ${quote(wordsOf(node))}`)
    const children = childrenOf(node)
    const isPlainText = children.length > 0 && children.every(child => typeof child === 'string')
    lines.push(indent + [node.type, ...attributes(node), ...(isPlainText ? [quote(children.join(''))] : [])].join(' '))
    for (const line of documentOf(node)?.split('\n') ?? []) lines.push(`${indent}  ${quote(line)}`)
    if (!isPlainText) children.forEach((child, index) => add(child, childPath(path, index), `${indent}  `))
    return undefined
  }
  add(tree, '', '')
  return lines
}
