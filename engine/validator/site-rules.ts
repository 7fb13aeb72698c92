import { ELEMENTS } from '../catalog/elements.ts'
import { SITES } from '../catalog/sites.ts'
import type { Component } from '../protocol/component.ts'
import { isFields } from '../protocol/fields.ts'
import { LIMITS, serialisedLength } from '../protocol/limits.ts'
import { childrenOf } from '../protocol/node-path.ts'
import type { Surface } from '../protocol/surface.ts'
import type { Tree, TreeNode, ElementName } from '../protocol/tree.ts'
import { checkBackdropSvg } from './backdrop-svg.ts'
import { dialogRows } from './dialog-rows.ts'
import { hoverOf, propsOf, type NodeRule, type Tally, type TreeContext } from './surroundings.ts'
import { listed, type Objection } from '../catalog/value-rules.ts'

function checkElement(type: ElementName, component: Component, surface: Surface): Objection | undefined {
  const { elements, onTerminal } = SITES[component].tree ?? {}
  const { also = [], never = [] } = (surface === 'terminal' && onTerminal) || {}
  if (never.includes(type)) {
    return { reason: `${type} is not drawn in ${component} on the terminal`, fix: 'Use Text there, by e.surface.' }
  }
  if (!elements || elements.includes(type) || also.includes(type)) return undefined
  return { reason: `${type} is not drawn in ${component}`, fix: `Use only ${listed([...elements, ...also], 'and')}.` }
}

const content: NodeRule = (node, { context: { component, surface } }) => {
  const rules = SITES[component].tree
  if (!rules || node.type === 'engine') return undefined
  const objection = checkElement(node.type, component, surface)
  if (objection) return objection
  const refused =
    (rules.hasNoHover && hoverOf(node) && 'hover') ||
    (component === 'Ask' && 'press' in node && 'onLinkPress') ||
    Object.entries(propsOf(node)).find(([prop, value]) => rules.refusesProp?.(node.type, prop, value))?.[0]
  return refused ? { reason: `${node.type} ${refused} is not allowed in ${component}`, fix: 'Take it out.' } : undefined
}

const client: NodeRule = (node, { context }) => {
  const isLinkPress = node.type === 'Markdown' && node.press !== undefined
  if (!context.isClient || !(isLinkPress || node.type === 'engine' || ELEMENTS[node.type].inClient === 'refused'))
    return undefined
  return {
    reason: `${isLinkPress ? 'Markdown onLinkPress' : node.type} is not drawn by a Client's module`,
    fix: 'Draw it from a hook, beside the Client.',
  }
}

const box: NodeRule = (node, { context: { component, isClient }, around, tally }) => {
  if (node.type !== 'Box' || !node.props) return undefined
  const { overflowY, anchor, position, top } = node.props
  if (overflowY && (component !== 'Pane' || isClient || ++tally.scrollers > 1)) {
    return { reason: "Box overflowY is for one Box of a Pane's own tree", fix: 'Take it out, or hook ui.scroll.' }
  }
  if (!anchor) return undefined
  if (component !== 'BesidePrompt' || isClient || position !== 'absolute' || around.isFloating) {
    return { reason: 'Box anchor is for the outermost absolute Box in BesidePrompt', fix: 'Take it out.' }
  }
  return top === undefined ? undefined : { reason: 'Box anchor does not go with top', fix: 'Place it with bottom.' }
}

const backdrop: NodeRule = (node, { context, tally }) => {
  const isBackdrop = context.component === 'Backdrop'
  if (node.type === 'Svg') return isBackdrop ? checkBackdropSvg(node.props.source) : undefined
  if (node.type !== 'Shader') return undefined
  if (!isBackdrop) return { reason: 'Shader is drawn only in a Backdrop', fix: 'Draw its Svg alone here.' }
  if (++tally.shaders > 1) return { reason: 'a Backdrop holds one Shader, and this is a second', fix: 'Take it out.' }
  const [child, ...others] = childrenOf(node)
  if (isFields(child) && child.type === 'Svg' && others.length === 0) return undefined
  return { reason: 'Shader must hold exactly one Svg', fix: 'Give it the scene that shows where no shader plays.' }
}

/** The rules for a node that depend on where the tree is drawn. */
export const SITE_NODE_RULES: readonly NodeRule[] = [client, box, content, backdrop]

function endsInEngineNode(node: TreeNode | undefined): boolean {
  return typeof node === 'object' && (node.type === 'engine' || endsInEngineNode(childrenOf(node).at(-1)))
}

/** The rules for the tree as a whole, once every node has passed. */
export function checkWholeTree(tree: Tree, context: TreeContext, { engineNodes }: Tally): Objection | undefined {
  if (context.isClient) {
    if (serialisedLength(tree) <= LIMITS.clientData) return undefined
    return {
      reason: `a Client's tree is longer than ${LIMITS.clientData} characters once serialised`,
      fix: 'Draw only the rows that show, and join neighbouring cells of one style.',
    }
  }
  const { component, surface } = context
  const { engineNode, onlyRewrites, maxRows } = SITES[component].tree ?? {}
  if (onlyRewrites && tree.type !== 'engine') return { reason: `${component} takes no tree`, fix: onlyRewrites }
  if (engineNode && (engineNodes > 1 || (engineNodes === 0 && engineNode === 'required'))) {
    return {
      reason: `${component} takes one engine node, and this tree has ${engineNodes}`,
      fix: 'End the tree with what await next(e) gives, once.',
    }
  }
  if (engineNode && engineNodes === 1 && !endsInEngineNode(tree)) {
    return { reason: `something follows the engine node, which comes last in ${component}`, fix: 'Move it above.' }
  }
  const most = surface === 'terminal' ? maxRows?.terminal : maxRows?.elsewhere
  const rows = most === undefined ? 0 : dialogRows(tree)
  if (most === undefined || rows <= most) return undefined
  return {
    reason: `the tree takes ${Math.ceil(rows)} rows above the question, and ${surface} allows ${most}`,
    fix: 'Say less: rows are counted at 40 columns, with every border, margin and gap.',
  }
}
