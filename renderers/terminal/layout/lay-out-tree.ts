import type { SiteView } from '../../../engine/protocol/frame.ts'
import { keptWith } from '../../../engine/protocol/kept-with.ts'
import type { SiteMetrics } from '../../../engine/protocol/metrics.ts'
import { nodeAt, type NodePath } from '../../../engine/protocol/node-path.ts'
import type { Tree } from '../../../engine/protocol/tree.ts'
import type { Attention } from './attention.ts'
import { type Block, type BuildContext, group, type Setting } from './block.ts'
import { blockMetrics } from './block-metrics.ts'
import { buildBlock } from './build-blocks.ts'
import { exactly, UNBOUNDED } from './flex-node.ts'
import { layOut } from './flexbox.ts'
import { refitAll } from './lines-block.ts'
import { aroundScrollBox } from './scroll-block.ts'
import { surveyOf } from './survey.ts'

export type Layout = { root: Block; metrics: SiteMetrics }

const LAYOUTS_KEPT = 4
/** A Code that is squeezed a little on each pass has settled well before this. */
const MAX_PASSES = 24

const layoutsOf = keptWith<Tree, Map<string, Layout>>(() => new Map())

/**
 * For a tree that has been replaced. V8 may have put a dead frame of it among the old objects, and each minor
 * collection would then copy its layout. A tree that is drawn after all is laid out again.
 */
export const dropLayouts = (tree: Tree): void => layoutsOf(tree).clear()

function layOutBody(tree: Tree, context: BuildContext): Layout {
  const built = buildBlock(tree, '', context)
  // This column takes the tree's own height, which is then what a percentage on the root counts from.
  const { leastColumns: minWidth } = context
  const held = built ? [minWidth ? group({ flexDirection: 'column', minWidth }, [built]) : built] : []
  const alignItems = minWidth === undefined ? 'stretch' : 'flex-start'
  const column = group({ flexDirection: 'column', flexGrow: 1, alignItems }, held)
  const root = group({ flexDirection: 'column' }, [context.scroll ? aroundScrollBox(column) : column])
  // The root has a height to fill only when a Box in it scrolls.
  const height = context.scroll ? exactly(context.rows) : UNBOUNDED
  let passes = 0
  do layOut(root, [exactly(context.columns), height], [Infinity, Infinity])
  while (++passes < MAX_PASSES && refitAll(root))
  return { root, metrics: blockMetrics(root, context.columns) }
}

function layOutScrolling(tree: Tree, context: BuildContext, path: NodePath): Layout {
  const layout = layOutBody(tree, { ...context, scroll: { path, hiddenRows: 0 } })
  const { scrollBox } = layout.metrics
  if (!scrollBox) return layOutBody(tree, context)
  const { contentRows, window } = scrollBox
  // An inline pane shrinks to what a short tree needs.
  layout.metrics.contentRows -= Math.max(window.rows - contentRows, 0)
  // A window of one row has none to spare for the counter.
  if (contentRows <= window.rows || window.rows < 2) return layout
  return layOutBody(tree, { ...context, scroll: { path, hiddenRows: contentRows - window.rows + 1 } })
}

/** Of the controls, only an Input and a Select change size under the focus ring. */
function focusedField(tree: Tree, { ring }: Attention): NodePath | undefined {
  const node = ring === undefined ? undefined : nodeAt(tree, ring)
  return typeof node === 'object' && (node.type === 'Input' || node.type === 'Select') ? ring : undefined
}

/** The tree's layout, which is worked out again only when something that moves cells has changed. */
export function layOutTree(tree: Tree, options: Setting, attention: Attention, fields: SiteView['fields']): Layout {
  const { scrollPath, movers } = surveyOf(tree)
  const { columns, rows, terminalColumns, theme, isFilled, device = {}, leastColumns } = options
  const setting = { columns, rows, terminalColumns, theme, isFilled, device, leastColumns }
  const moved = [...attention.lit].filter(path => movers.has(path))
  const key = JSON.stringify([setting, focusedField(tree, attention), fields, moved])

  const layouts = layoutsOf(tree)
  let layout = layouts.get(key)
  if (!layout) {
    const context = { ...setting, attention, fields, fieldColumns: columns }
    layout = scrollPath === undefined ? layOutBody(tree, context) : layOutScrolling(tree, context, scrollPath)
  }
  layouts.delete(key)
  layouts.set(key, layout)
  for (const oldest of [...layouts.keys()].slice(0, -LAYOUTS_KEPT)) layouts.delete(oldest)
  return layout
}
