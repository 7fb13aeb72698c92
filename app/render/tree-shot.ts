import type { Frame, SiteFrame } from '../../engine/protocol/frame.ts'
import type { GraphicalSurface } from '../../engine/protocol/room.ts'
import type { Theme } from '../../engine/protocol/surface.ts'
import type { Tree } from '../../engine/protocol/tree.ts'
import { SITES } from '../../engine/catalog/sites.ts'
import type { Shot } from '../wire/capture-contract.ts'
import type { BareTree } from './read-trees.ts'

/** A bare tree as the one site of a graphical surface's frame. */
export function treeShot(bare: BareTree, tree: Tree, surface: GraphicalSurface, theme: Theme): Shot {
  const { component, columns, rows } = bare
  const { region, requestId } = SITES[component]
  const title = String(bare.id)
  const site: SiteFrame = {
    id: `${component}:${requestId}`,
    component,
    requestId,
    region,
    seat: region !== 'pane' ? undefined : surface === 'mobile' ? 'inline' : 'dock',
    title,
    plugins: ['tree'],
    props: {},
    body: { left: 0, top: 0, columns, rows },
    tree,
    sources: {},
    view: { offset: 0, isFocused: false, fields: {} },
  }
  const frame: Frame = {
    surface,
    theme,
    window: { columns: bare.terminalColumns, rows, isFullscreen: true },
    paneColumns: columns,
    scrollModel: 'native',
    device: {},
    sites: [site],
    tabs: region === 'pane' ? [{ id: requestId, title, plugin: 'tree', isShown: true }] : [],
    isBandCollapsed: false,
    toasts: [],
    status: [],
    prompt: { text: '', isFocused: true },
    remarks: [],
  }
  return { frame, sites: [site] }
}
