import type { SiteView } from '../../../engine/protocol/frame.ts'
import { isWithin, nodeAt, type NodePath } from '../../../engine/protocol/node-path.ts'
import type { BoxNode, BoxProps, Tree } from '../../../engine/protocol/tree.ts'
import { heatedGroups, litElements } from '../../shared/hover.ts'
import { surveyOf } from './survey.ts'

/** Where the pointer and the focus ring are. It is read while painting, so that moving either lays nothing out. */
export type Attention = {
  /** The innermost element under the pointer. */
  pointer?: NodePath
  /** The elements whose `hover` applies. */
  lit: ReadonlySet<NodePath>
  ring?: NodePath
}

const NOTHING_LIT: ReadonlySet<NodePath> = new Set()

/** A Text inside a Text follows its hover group, but cannot light it. */
function outermostText(tree: Tree, hover: NodePath | undefined): NodePath | undefined {
  const indexes = hover ? hover.split('.') : []
  const ancestors = indexes.map((_, depth) => indexes.slice(0, depth).join('.'))
  const isText = (path: NodePath): boolean => {
    const node = nodeAt(tree, path)
    return typeof node === 'object' && node.type === 'Text'
  }
  return ancestors.find(isText) ?? hover
}

/** The hover groups that the pointer lights in this tree, for the `litScopes` of the other sites. */
export function hoveredScopes(tree: Tree, view: SiteView): string[] {
  if (!surveyOf(tree).hasHover) return []
  return [...heatedGroups([{ tree, view: { ...view, hover: outermostText(tree, view.hover) } }])]
}

export function attentionOf(tree: Tree, view: SiteView | undefined, litScopes: readonly string[] = []): Attention {
  const groups = new Set([...litScopes, ...(view ? hoveredScopes(tree, view) : [])])
  return {
    pointer: view?.hover,
    lit: surveyOf(tree).hasHover ? litElements(tree, view?.hover, groups) : NOTHING_LIT,
    ring: view?.isFocused ? view.ring : undefined,
  }
}

export const isUnderPointer = (path: NodePath, { pointer }: Attention): boolean =>
  pointer !== undefined && isWithin(pointer, path)

export function litBoxProps({ props = {}, hover }: BoxNode, path: NodePath, { lit }: Attention): BoxProps {
  if (!lit.has(path)) return props
  // A hover restyles a border, but adds none.
  return { ...props, ...hover, borderStyle: props.borderStyle && (hover?.borderStyle ?? props.borderStyle) }
}
