import type { Component } from '../protocol/component.ts'
import { childrenOf } from '../protocol/node-path.ts'
import type { BoxNode, TextNode, TextProps, Tree, TreeNode } from '../protocol/tree.ts'
import { changed, mapChildren, mapElements } from './map-tree.ts'
import { copyPlace } from './places.ts'
import type { TreeContext } from './surroundings.ts'
import { cutText, headOf } from './text-budget.ts'

const holds = (node: TreeNode, ...types: Tree['type'][]): boolean =>
  typeof node !== 'string' && (types.includes(node.type) || childrenOf(node).some(child => holds(child, ...types)))

const stampOf = ({ plugin }: TreeContext) => (plugin === undefined ? {} : { part: { plugin } })

/** Where each plugin has a row of its own, a root that is an Image or a Progress goes in a Box that is stamped for it. */
const asRow = (tree: Tree, context: TreeContext): Tree =>
  tree.type === 'Image' || tree.type === 'Progress'
    ? copyPlace(tree, { type: 'Box', props: { flexDirection: 'column' }, children: [tree], ...stampOf(context) })
    : tree

/** Nothing may squeeze or shift a permission prompt, or the code shown with it. */
const FULL_WIDTH = {
  flexDirection: 'column',
  alignSelf: 'stretch',
  overflow: 'hidden',
  marginLeft: 0,
  marginRight: 0,
  paddingLeft: 0,
  paddingRight: 0,
} as const

const askForm = (tree: Tree): Tree =>
  mapElements(tree, node =>
    node.type === 'Box' && holds(node, 'engine', 'Code')
      ? changed(node, { props: { ...node.props, ...FULL_WIDTH } })
      : node,
  )

function besidePromptForm(tree: Tree, context: TreeContext): Tree {
  const isTerminal = context.surface === 'terminal'
  const float = (node: Tree): Tree => {
    if (node.type !== 'Box') return node
    if (node.props?.position !== 'absolute') {
      return mapChildren(node, child => (typeof child === 'string' ? child : float(child)))
    }
    return changed(node, {
      props: { ...(node.props.anchor && { bottom: 0 }), ...node.props, ...(isTerminal && { floats: true }) },
    })
  }
  const cell: BoxNode = {
    type: 'Box',
    ...stampOf(context),
    ...(isTerminal && tree.type !== 'Image' && { props: { isOwn: true } }),
    children: [asRow(float(tree), context)],
  }
  return { type: 'Box', children: [cell] }
}

const COMMAND_LABEL_LENGTH = 200
const HAS_ALPHA = /^(?:#(?:[\da-f]{4}|[\da-f]{8})|(?:rgba|hsla)\(.*)$/i

/** A label becomes one line of runs, each with all of its styles. Text that could not be seen is left out. */
function commandRowForm(tree: Tree): Tree {
  const runs: TextNode[] = []
  let left = COMMAND_LABEL_LENGTH
  const visit = (node: Tree, around: TextProps): void => {
    const props = node.type === 'Text' ? { ...around, ...node.props } : around
    const isUnseen = props.color !== undefined && (props.color === props.backgroundColor || HAS_ALPHA.test(props.color))
    for (const child of childrenOf(node)) {
      if (typeof child !== 'string') {
        visit(child, props)
        continue
      }
      const words = isUnseen ? '' : headOf(child.replace(/[\t\n\r]/g, ' ').replace(/\p{Cf}/gu, ''), left)
      left -= words.length
      if (words !== '') runs.push(copyPlace(node, { type: 'Text', props, children: [words] }))
    }
  }
  visit(tree, {})
  const isBlank = runs.every(({ children }) => String(children).trim() === '')
  return isBlank ? { type: 'engine', ref: 0 } : { type: 'Text', children: runs }
}

/** Sites that rewrite an accepted tree. Those that stack a tree for each plugin are shown with this one alone. */
export const SITE_FORMS: Partial<Record<Component, (tree: Tree, context: TreeContext) => Tree>> = {
  // The band counts the text of its rows again, so a row's note about its own cut is itself cut.
  AbovePrompt: (tree, context) => cutText(asRow(tree, context)),
  Ask: askForm,
  BesidePrompt: besidePromptForm,
  CommandRow: commandRowForm,
  ContextMenu: asRow,
  Underlay: tree => ({ type: 'Box', props: {}, children: [tree] }),
}
