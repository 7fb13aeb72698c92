import { STEP_CELLS } from '../protocol/step-cells.ts'
import type { Surface } from '../protocol/surface.ts'
import type { BoxNode, BoxProps, TextNode, TextProps, Tree, TreeNode } from '../protocol/tree.ts'
import { changed, mapChildren, without } from './map-tree.ts'
import { copyPlace } from './places.ts'
import { SPACING } from '../catalog/style-props.ts'

/** `bold` and `weight` are sent in agreement, since an app may know only one of them. */
function weighed(props: TextProps): TextProps {
  const weight = props.weight ?? (props.bold ? 'semibold' : undefined)
  if (weight === 'semibold' || weight === 'bold') return { ...props, weight, bold: true }
  return props.bold ? without(props, 'bold') : props
}

const ONE_ROW_WRAPS = ['truncate-start', 'truncate-middle', 'middle', 'clip']

/** Of `wrap` and `maxLines`, only the one that decides is sent. */
function clamped(props: TextProps): TextProps {
  if (props.wrap === undefined || props.maxLines === undefined) return props
  return without(props, ONE_ROW_WRAPS.includes(props.wrap) ? 'maxLines' : 'wrap')
}

export function remoteText(node: TextNode, surface: Exclude<Surface, 'terminal'>): TextNode {
  const props = node.props && weighed(surface === 'mobile' ? node.props : clamped(node.props))
  return props === node.props ? node : { ...node, props }
}

const AXES: Record<string, [across: string, down: string]> = {
  gap: ['columnGap', 'rowGap'],
  margin: ['marginX', 'marginY'],
  padding: ['paddingX', 'paddingY'],
}

/** VS Code is sent each step name as cells, which differ across and down. */
export function withStepsAsCells(node: BoxNode): BoxNode {
  const steps = Object.entries(node.props ?? {}).filter(
    ([prop, value]) => SPACING.includes(prop) && typeof value === 'string',
  )
  if (steps.length === 0) return node
  const props: Record<string, unknown> = without(node.props!, ...steps.map(([prop]) => prop))
  for (const [prop, step] of steps.sort(([a], [b]) => Number(a in AXES) - Number(b in AXES))) {
    for (const name of AXES[prop] ?? [prop]) {
      props[name] ??= STEP_CELLS[/X$|Left|Right|column/.test(name) ? 'across' : 'down'][step as 'md']
    }
  }
  return { ...node, props }
}

function cutAtEdge(node: TreeNode): TreeNode {
  if (typeof node === 'string') return { type: 'Text', props: { wrap: 'truncate-end' }, children: [node] }
  if (node.type === 'Link') return copyPlace(node, { type: 'Text', props: { wrap: 'truncate-end' }, children: [node] })
  if (node.type !== 'Text') return withoutSidewaysScroll(node, true)
  const { wrap = 'wrap' } = node.props ?? {}
  return changed(node, {
    props: { ...without(node.props ?? {}, 'maxLines'), wrap: wrap === 'wrap' ? 'truncate-end' : wrap },
  })
}

/** VS Code cannot scroll sideways, so each line in a Box that asks to is cut at its edge, down to a Box with a width. */
export function withoutSidewaysScroll(node: Tree, isInScroller = false): Tree {
  const props: BoxProps = (node.type === 'Box' && node.props) || {}
  const isCut = props.overflowX === 'scroll' || (isInScroller && props.width === undefined)
  const rest = props.overflowX ? without(props, 'overflowX') : props
  const mapped = mapChildren(node, child =>
    isCut ? cutAtEdge(child) : typeof child === 'string' ? child : withoutSidewaysScroll(child),
  )
  if (node.type !== 'Box' || (!isCut && rest === props)) return mapped
  return changed(mapped, { props: isCut ? { flexWrap: 'nowrap', minWidth: 0, ...rest } : rest })
}
