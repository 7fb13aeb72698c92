import type { Drawing } from '../host/host-contract.ts'
import type { Component } from '../protocol/component.ts'
import type { SiteFrame } from '../protocol/frame.ts'
import { childPath, childrenOf, type NodePath } from '../protocol/node-path.ts'
import type { Surface } from '../protocol/surface.ts'
import type { BoxProps, Tree, TreeNode } from '../protocol/tree.ts'
import { standIn } from '../sites/catalog/stand-in.ts'
import { addressOf, type Answer, type Props, type Site } from './site.ts'

export type Assembled = { tree?: Tree; sources: SiteFrame['sources']; plugins: string[] }
type Row = Answer['drawings'][number]

/** The sites that are asked once for each mod, and the site that arranges the answers. */
export const LISTS: Partial<Record<Component, Component>> = {
  AbovePrompt: 'AbovePromptList',
  BesidePrompt: 'BesidePromptList',
  Underlay: 'UnderlayList',
}
const ASKED_OF_EACH: Component[] = [...(Object.keys(LISTS) as Component[]), 'ContextMenu']
export const isAskedOfEach = (component: Component): boolean => ASKED_OF_EACH.includes(component)

/** A copy of the tree with some elements replaced, sharing every branch that has none. */
function replacing(node: Tree, replace: (node: Tree) => Tree | undefined): Tree {
  const replaced = replace(node)
  if (replaced) return replaced
  const before = childrenOf(node)
  const children = before.map((child): TreeNode => (typeof child === 'string' ? child : replacing(child, replace)))
  return children.every((child, index) => child === before[index]) ? node : ({ ...node, children } as Tree)
}

export const drewSomething = ({ tree }: Drawing): boolean => tree.type !== 'engine'

const propsAtFloor = ({ engineProps }: Drawing, ref: number): Props | undefined => engineProps?.[ref]

/** Puts our stand-ins in the engine's nodes, each Client's drawing in its node, and blits in their elements. */
function fill(site: Site, drawing: Drawing, engineTree: (props?: Props) => Tree | undefined): Tree {
  return replacing(drawing.tree, node => {
    if (node.type === 'engine') {
      const own = engineTree(propsAtFloor(drawing, node.ref))
      return own && { ...node, children: [own] }
    }
    if (node.type === 'Client') {
      const drawn = site.clients.get(addressOf({ plugin: node.client.plugin, key: node.props.key }))?.drawing
      return drawn && drewSomething(drawn) ? { ...node, children: [fill(site, drawn, () => undefined)] } : node
    }
    if (node.type !== 'Raster' && node.type !== 'Image') return undefined
    const { plugin } = node.type === 'Raster' ? node.raster : node.image
    const blit = site.blits.get(addressOf({ plugin, key: node.props.key ?? '' }))
    return blit && ({ ...node, props: { ...node.props, ...blit } } as Tree)
  })
}

/** The rows that the list's hooks kept, in the order that they left them. */
function arrangedRows(rows: Row[], props: Props | undefined): Row[] {
  const kept = props?.rows ?? props?.plugins
  if (!Array.isArray(kept)) return rows
  const names: unknown[] = kept.map((each: string | { plugin?: string }) =>
    typeof each === 'string' ? each : each.plugin,
  )
  return names.flatMap(name => rows.find(({ plugin }) => plugin === name) ?? [])
}

const box = (props: BoxProps, children: Tree[]): Tree => ({ type: 'Box', props, children })

function stack(component: Component, trees: Tree[]): Tree | undefined {
  if (trees.length === 0) return undefined
  if (component === 'BesidePrompt') return box({ columnGap: 1, alignItems: 'flex-end' }, trees)
  if (trees.length === 1) return trees[0]
  if (component !== 'Underlay') return box({ flexDirection: 'column' }, trees)
  const layer = { position: 'absolute', top: 0, left: 0, width: '100%', flexDirection: 'column' } as const
  return box({}, trees.map(tree => box(layer, [tree])).reverse())
}

/** The `sources` of each part, moved to where that part now lies in the whole tree. */
function sourcesIn(tree: Tree, parts: Map<Tree, Drawing>): SiteFrame['sources'] {
  const sources: SiteFrame['sources'] = {}
  let left = parts.size
  const visit = (node: Tree, path: NodePath): void => {
    const part = parts.get(node)
    for (const [inner, place] of Object.entries(part?.sources ?? {})) {
      sources[path === '' || inner === '' ? path + inner : `${path}.${inner}`] = place
    }
    if (part) left--
    childrenOf(node).forEach((child, index) => {
      if (left > 0 && typeof child !== 'string') visit(child, childPath(path, index))
    })
  }
  visit(tree, '')
  return sources
}

/** One tree for the frame, out of everything that was drawn for a site. */
export function assembleTree(site: Site, { drawings, list, props }: Answer, surface: Surface): Assembled {
  const { component } = site.request
  const parts = new Map<Tree, Drawing>()
  const plugins = new Set(list?.plugins)
  const place = (drawing: Drawing, engineTree: (props?: Props) => Tree | undefined): Tree => {
    const tree = fill(site, drawing, engineTree)
    parts.set(tree, drawing)
    for (const plugin of drawing.plugins) plugins.add(plugin)
    return tree
  }
  const placeRow = (row: Row): Tree => place(row, reached => standIn(component, reached ?? props, surface))
  const stackRows = (reached?: Props): Tree | undefined =>
    stack(component, arrangedRows(drawings.filter(drewSomething), reached).map(placeRow))

  let tree: Tree | undefined
  if (!isAskedOfEach(component)) tree = drawings[0] && placeRow(drawings[0])
  else if (list && drewSomething(list)) tree = place(list, stackRows)
  else tree = stackRows(list?.tree.type === 'engine' ? propsAtFloor(list, list.tree.ref) : undefined)
  if (!tree || (tree.type === 'engine' && !tree.children)) return { sources: {}, plugins: [] }
  return { tree, sources: sourcesIn(tree, parts), plugins: [...plugins] }
}
