import { type ReactNode, useState } from 'react'
import { plainText } from '../../../engine/protocol/limits.ts'
import { childPath, childrenOf, type NodePath, visitElements } from '../../../engine/protocol/node-path.ts'
import type { Tree, TreeNode } from '../../../engine/protocol/tree.ts'
import { Icon } from '../chrome/icon.tsx'
import { drawNode } from '../elements/draw-node.tsx'
import type { Scope } from '../scope.ts'

type KeptRow = { node: Tree; path: NodePath; wantsCard: boolean }

/** The engine's own row in a mod's tree, and whether the Box that holds it and something else is bordered or filled. */
function keptRow(tree: Tree): KeptRow | undefined {
  let kept: KeptRow | undefined
  let cardPath: NodePath | undefined
  visitElements(tree, (holder, path) => {
    if (kept || holder.type !== 'Box') return
    const children = childrenOf(holder)
    const index = children.findIndex(child => typeof child !== 'string' && child.type === 'engine')
    const node = children[index]
    if (children.length > 1 && (holder.props?.borderStyle ?? holder.props?.backgroundColor)) cardPath = path
    if (typeof node === 'object') kept = { node, path: childPath(path, index), wantsCard: cardPath === path }
  })
  return kept
}

function phrases(node: TreeNode): string[] {
  if (typeof node === 'string' || node.type === 'Text') return [plainText(node).trim()].filter(Boolean)
  if (node.type === 'Markdown') return [node.props.text]
  if (node.type === 'Progress' || node.type === 'Button') return [node.props.label]
  return node.type === 'engine' || (node.type === 'Box' && node.props?.display === 'none')
    ? []
    : childrenOf(node).flatMap(phrases)
}

/** A phone keeps its own tool row, and puts the mod's part under it: as a card if asked, else as one quiet line. */
export function ToolRow({ scope }: { scope: Scope }): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const kept = keptRow(scope.tree)
  if (!kept) return drawNode(scope.tree, '', scope)
  const [line = 'More'] = phrases(scope.tree)
  return (
    <>
      {drawNode(kept.node, kept.path, scope)}
      {!kept.wantsCard && (
        <button
          type="button"
          data-control
          className="site-quiet-line"
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          <span>{isOpen ? 'Less' : line}</span>
          <Icon name={isOpen ? 'down' : 'right'} />
        </button>
      )}
      {(kept.wantsCard || isOpen) && (
        <div className="site-tool-card">{drawNode(scope.tree, '', { ...scope, omit: kept.path })}</div>
      )}
    </>
  )
}
