import type { Frame, SiteFrame } from '../../../engine/protocol/frame.ts'
import { type Cell, contains } from '../../../engine/protocol/geometry.ts'
import type { Intent, Spot } from '../../../engine/protocol/intent.ts'
import type { EventTrace } from '../../../engine/protocol/log.ts'
import { childrenOf } from '../../../engine/protocol/node-path.ts'
import type { Outcome } from '../../../engine/protocol/outcome.ts'
import { isSameDrawing } from '../../../engine/protocol/same-drawing.ts'
import type { Tree, TreeNode } from '../../../engine/protocol/tree.ts'
import type { ScrollRecord } from '../../wire/messages.ts'

/** What an intent led to, with the frame that it was made on and the way that each `ui.scroll` went. */
type Acted = { before: Frame; outcome: Outcome; scrolls: EventTrace[] }

const SCROLLING_KEYS = new Set(['up', 'down', 'pageup', 'pagedown', 'home', 'end'])
/** More parts than this that changed, and it is their parent that is named. */
const MOST_PARTS = 2

function cellOf(spot: Spot, { sites }: Frame): Cell | undefined {
  if ('cell' in spot) return spot.cell
  const body = sites.findLast(site => site.region !== 'backdrop' && contains(site.body, spot.screen))?.body
  return body && { column: spot.screen.column - body.left, row: spot.screen.row - body.top }
}

const nameOf = (node: Tree, index?: number): string => {
  const key = 'props' in node && node.props && 'key' in node.props ? node.props.key : undefined
  return key ? `${node.type} "${key}"` : index === undefined ? node.type : `${node.type}[${index}]`
}

/** The smallest Boxes that hold what differs between two drawings, each as its path in words. */
function changedParts(before: TreeNode | undefined, after: Tree, where: string): string[] {
  const old = before ? childrenOf(before) : []
  const changed = childrenOf(after).flatMap((child, index) =>
    isSameDrawing(child, old[index]) ? [] : [{ child, index }],
  )
  const boxes = changed.flatMap(({ child, index }) =>
    typeof child !== 'string' && child.type === 'Box' ? [{ child, index }] : [],
  )
  if (boxes.length === 0 || boxes.length > MOST_PARTS) return [where]
  return boxes.flatMap(({ child, index }) => changedParts(old[index], child, `${where} > ${nameOf(child, index)}`))
}

function describeChange(before: SiteFrame | undefined, { component, view, tree }: SiteFrame): string[] {
  if (!before) return []
  if (before.view.offset !== view.offset)
    return [`the ${component}'s window, from row ${before.view.offset} to ${view.offset}`]
  if (!tree || isSameDrawing(tree, before.tree)) return []
  return changedParts(before.tree, tree, nameOf(tree)).map(part => `${part}, drawn anew`)
}

/** What the scroll inspector says of an intent. Nothing for one that has no bearing on scrolling. */
export function scrollRecordOf(intent: Intent, { before, outcome, scrolls }: Acted): ScrollRecord | undefined {
  const { frame, silence } = outcome
  const isIdleKey = intent.type === 'key' && SCROLLING_KEYS.has(intent.key) && silence !== undefined
  if (intent.type !== 'wheel' && scrolls.length === 0 && !isIdleKey) return undefined
  const gesture =
    intent.type === 'wheel'
      ? `wheel ${intent.by > 0 ? 'down' : 'up'}`
      : intent.type === 'key'
        ? `key ${intent.key}`
        : intent.type
  const moved = frame.sites.flatMap(site =>
    describeChange(
      before.sites.find(({ id }) => id === site.id),
      site,
    ),
  )
  return {
    surface: frame.surface,
    gesture,
    cell: 'at' in intent ? cellOf(intent.at, before) : undefined,
    traces: scrolls,
    moved,
    silence,
  }
}
