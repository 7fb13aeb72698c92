import { progressFigure, progressFraction, progressPercent } from '../protocol/limits.ts'
import type { Surface } from '../protocol/surface.ts'
import type { BoxNode, LinkNode, ProgressNode, TextNode, Tree } from '../protocol/tree.ts'
import { isRemoteTarget, visibleHref } from '../catalog/link-target.ts'
import { without } from './map-tree.ts'
import { noteDropped } from './places.ts'
import { remoteText, withStepsAsCells } from './remote-forms.ts'
import { BORDER_STYLES } from '../catalog/style-props.ts'
import { parseDiff } from '../protocol/parse-diff.ts'
import { name } from '../catalog/value-rules.ts'

function usableBox(node: BoxNode, surface: Surface): BoxNode {
  const { props, hover } = node
  if (!props || !('key' in props || 'borderStyle' in props || props.overflowY)) return node
  const unusable = [
    ...('key' in props && (props.key === '' || name(props.key)) ? ['key'] : []),
    ...('borderStyle' in props && !BORDER_STYLES.includes(props.borderStyle!) ? ['borderStyle'] : []),
    ...(props.overflowY && surface !== 'terminal' ? ['overflowY'] : []),
  ]
  if (unusable.length === 0) return node
  const usable = { ...node, props: without(props, ...unusable), ...(hover && { hover: without(hover, ...unusable) }) }
  return unusable.includes('borderStyle') ? noteDropped(usable, { borderStyle: String(props.borderStyle) }) : usable
}

function usableLink(node: LinkNode, surface: Surface): LinkNode | TextNode {
  const { href, label } = node.props
  const isBlank = typeof href !== 'string' || href.trim() === ''
  if (!isBlank && (surface === 'terminal' || isRemoteTarget(href))) return node
  const words = label ?? (isBlank ? undefined : visibleHref(href))
  const children = node.children?.length ? node.children : words === undefined ? [] : [words]
  return noteDropped<TextNode>({ type: 'Text', children }, { href: isBlank ? '' : href })
}

/** Drops what a surface cannot use. This comes before the text is counted. */
export function dropUnusable(node: Tree, surface: Surface): Tree {
  if (node.type === 'Box') return usableBox(node, surface)
  if (node.type === 'Link') return usableLink(node, surface)
  return node.type === 'engine' ? { type: 'engine', ref: node.ref } : node
}

function lowerProgress(node: ProgressNode, surface: Surface): Tree {
  const { props } = node
  const fraction = progressFraction(props)
  if (surface === 'mobile') {
    return { ...node, props: { ...without(props, 'value', 'max'), ...(fraction !== undefined && { value: fraction }) } }
  }
  const figure: TextNode = { type: 'Text', props: { dimColor: true }, children: [progressFigure(props)] }
  const caption: TextNode = { type: 'Text', children: [props.label, ' ', figure] }
  if (fraction === undefined) return surface === 'terminal' ? node : caption

  const [height, track] = surface === 'terminal' ? [1, 'userMessageBackground'] : [0.3, 'promptBorder']
  const fill: BoxNode = {
    type: 'Box',
    props: { width: progressPercent(fraction), height, backgroundColor: props.color ?? 'suggestion' },
  }
  return {
    type: 'Box',
    props: { flexDirection: 'column', width: '100%' },
    children: [caption, { type: 'Box', props: { width: '100%', height, backgroundColor: track }, children: [fill] }],
  }
}

/** Puts a node in the form that a surface draws. This comes after the cut, which can break a diff. */
export function lower(node: Tree, surface: Surface): Tree {
  if (node.type === 'Progress') return lowerProgress(node, surface)
  if (node.type === 'Text' && surface !== 'terminal') return remoteText(node, surface)
  if (node.type === 'Box' && surface === 'vscode') return withStepsAsCells(node)
  if (node.type !== 'Code' || node.props.format !== 'diff' || parseDiff(node.props.source)) return node
  return { ...node, props: without(node.props, 'format', 'startLine') }
}
