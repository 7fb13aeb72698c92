import { keptWith } from '../../../engine/protocol/kept-with.ts'
import { type NodePath, visitElements } from '../../../engine/protocol/node-path.ts'
import type { Tree } from '../../../engine/protocol/tree.ts'

/** What is true of a tree wherever it is drawn. */
export type Survey = {
  scrollPath?: NodePath
  hasHover: boolean
  /** The Boxes that a hover reveals or moves. */
  movers: Set<NodePath>
}

const MOVING_HOVER_PROPS = ['display', 'top', 'right', 'bottom', 'left'] as const

export const surveyOf = keptWith((tree: Tree): Survey => {
  const survey: Survey = { hasHover: false, movers: new Set() }
  visitElements(tree, (node, path) => {
    if ('hover' in node && node.hover) survey.hasHover = true
    if (node.type !== 'Box') return
    if (node.props?.overflowY === 'scroll') survey.scrollPath ??= path
    if (node.hover && MOVING_HOVER_PROPS.some(name => node.hover?.[name] !== undefined)) survey.movers.add(path)
  })
  return survey
})
