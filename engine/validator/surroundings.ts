import type { Component } from '../protocol/component.ts'
import type { Fields } from '../protocol/fields.ts'
import type { Surface } from '../protocol/surface.ts'
import type { Tree } from '../protocol/tree.ts'
import { OFFSETS, SIZES } from '../catalog/style-props.ts'
import type { Objection } from '../catalog/value-rules.ts'

export type TreeContext = {
  surface: Surface
  component: Component
  /** Whose hook drew the tree. */
  plugin?: string
  /** The tree is a Client module's own, not a hook's. */
  isClient?: boolean
}

/** What the elements around a node mean for it. */
export type Surroundings = {
  /** The Text or Link that it is in. */
  inline?: string
  isInButton?: boolean
  isBlurred?: boolean
  isFloating?: boolean
  /** The nearest keyed Box, itself included, and whether a pointer can ever be over it. */
  hoverBox?: 'shown' | 'hidden'
  /** A prop of a Box around it that could hide or crop an engine node. */
  confinedBy?: string
}

/** The root's. Every field is there, because Node 20 is ten times slower to add one to a copy than to change one. */
export const OUTERMOST: Surroundings = {
  inline: undefined,
  isInButton: undefined,
  isBlurred: undefined,
  isFloating: undefined,
  hoverBox: undefined,
  confinedBy: undefined,
}

/** What has been met so far in the tree. */
export type Tally = Record<'engineNodes' | 'blurs' | 'scrollers' | 'shaders' | 'imageBytes' | 'rasterCells', number> & {
  keys: Set<string>
}

export type Visit = { context: TreeContext; around: Surroundings; tally: Tally }
export type NodeRule<Node extends Tree = Tree> = (node: Node, visit: Visit) => Objection | undefined

export const propsOf = (node: Tree): Fields => ('props' in node && node.props) || {}
export const hoverOf = (node: Tree): Fields | undefined => ('hover' in node ? node.hover : undefined)

const CONFINING = new Set([...SIZES, ...OFFSETS, 'position', 'display', 'overflow', 'overflowX', 'overflowY', 'mono'])

/** The surroundings of a node's children. */
export function within(node: Tree, around: Surroundings): Surroundings {
  if (node.type === 'Text' || node.type === 'Link') return { ...around, inline: node.type }
  if (node.type === 'Button') return { ...around, isInButton: true }
  if (node.type !== 'Box' || !node.props) return around

  const { props, hover } = node
  const inside = { ...around }
  if (props.blur !== undefined) inside.isBlurred = true
  if (props.position === 'absolute') inside.isFloating = true
  if (typeof props.key === 'string') {
    const isRevealed = hover?.scope !== undefined && hover.display === 'flex'
    inside.hoverBox = props.display === 'none' && !isRevealed ? 'hidden' : 'shown'
  }
  inside.confinedBy ??= Object.keys(props).find(prop => CONFINING.has(prop))
  return inside
}
