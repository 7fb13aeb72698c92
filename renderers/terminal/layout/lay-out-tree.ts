import type { SiteView } from '../../../engine/protocol/frame.ts'
import type { SiteMetrics } from '../../../engine/protocol/metrics.ts'
import { childPath, childrenOf, nodeAt, type NodePath } from '../../../engine/protocol/node-path.ts'
import type { BoxNode, Tree } from '../../../engine/protocol/tree.ts'
import { type Attention, type Block, type BuildContext, group, type Setting } from './block.ts'
import { blockMetrics } from './block-metrics.ts'
import { buildBlock } from './build-blocks.ts'
import { exactly, UNBOUNDED } from './flex-node.ts'
import { layOut } from './flexbox.ts'
import { isLit, ownerAt } from './hover.ts'

export type Layout = { root: Block; metrics: SiteMetrics }

/** What is known of a tree whatever its setting, and its latest layouts. */
type Survey = {
  scrollPath?: NodePath
  /** The Boxes that a hover reveals or moves. */
  movers: { node: BoxNode; owner?: NodePath }[]
  layouts: Map<string, Layout>
}

const LAYOUTS_KEPT = 4
const MOVING_HOVER_PROPS = ['display', 'top', 'right', 'bottom', 'left'] as const

const surveys = new WeakMap<Tree, Survey>()

function survey(tree: Tree): Survey {
  const found: Survey = { movers: [], layouts: new Map() }
  const visit = (node: Tree, path: NodePath, outer: NodePath | undefined): void => {
    const owner = ownerAt(node, path, outer)
    if (node.type === 'Box') {
      if (node.props?.overflowY === 'scroll') found.scrollPath ??= path
      if (MOVING_HOVER_PROPS.some(name => node.hover?.[name] !== undefined)) found.movers.push({ node, owner })
    }
    childrenOf(node).forEach((child, index) => {
      if (typeof child !== 'string') visit(child, childPath(path, index), owner)
    })
  }
  visit(tree, '', undefined)
  surveys.set(tree, found)
  return found
}

function layOutBody(tree: Tree, context: BuildContext): Layout {
  const built = buildBlock(tree, '', context)
  // The inner column takes the tree's own height, which is then what a percentage on the root counts from.
 const root = group({ flexDirection: 'column' }, [group({ flexDirection: 'column', flexGrow: 1 }, built ? [built] : [])])
  // The root has a height to fill only when a Box in it scrolls.
  layOut(root, [exactly(context.columns), context.scroll ? exactly(context.rows) : UNBOUNDED], [Infinity, Infinity])
  return { root, metrics: blockMetrics(root, context.columns) }
}

function layOutScrolling(tree: Tree, context: BuildContext, path: NodePath): Layout {
  const layout = layOutBody(tree, { ...context, scroll: { path, hasCounter: false } })
  const { scrollBox } = layout.metrics
  if (!scrollBox) return layOutBody(tree, context)
  const isOverflowing = scrollBox.contentRows > scrollBox.window.rows
  return isOverflowing ? layOutBody(tree, { ...context, scroll: { path, hasCounter: true } }) : layout
}

/** The tree's layout, which is worked out again only when something that moves cells has changed. */
export function layOutTree(tree: Tree, setting: Setting, attention: Attention, fields: SiteView['fields']): Layout {
  const { scrollPath, movers, layouts } = surveys.get(tree) ?? survey(tree)
  const { columns, rows, terminalColumns, theme, isFilled, device } = setting
  const ringed = attention.ring === undefined ? undefined : nodeAt(tree, attention.ring)
  const focusedField =
    typeof ringed === 'object' && (ringed.type === 'Input' || ringed.type === 'Select') && attention.ring
  const moved = movers.flatMap(({ node, owner }, index) => (isLit(node, owner, attention) ? index : []))
  const key = JSON.stringify([
    columns,
    rows,
    terminalColumns,
    theme,
    isFilled,
    device ?? {},
    focusedField,
    fields,
    moved,
  ])

  let layout = layouts.get(key)
  if (!layout) {
    const context = {
      columns,
      rows,
      terminalColumns,
      theme,
      isFilled,
      device,
      attention,
      fields,
      fieldColumns: columns,
    }
    layout = scrollPath === undefined ? layOutBody(tree, context) : layOutScrolling(tree, context, scrollPath)
  }
  layouts.delete(key)
  layouts.set(key, layout)
  for (const oldest of [...layouts.keys()].slice(0, -LAYOUTS_KEPT)) layouts.delete(oldest)
  return layout
}
