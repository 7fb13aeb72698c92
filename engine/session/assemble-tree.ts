import type { Drawing } from '../host/host-contract.ts'
import type { Surface } from '../protocol/surface.ts'
import type { Tree } from '../protocol/tree.ts'
import { standIn } from '../sites/stand-ins/stand-in.ts'
import { mapChildren } from '../validator/map-tree.ts'
import { addressOf, type Answer, type Site } from './site.ts'

/** A copy of the tree with some elements replaced, sharing every branch that has none. */
function replacing(node: Tree, replace: (node: Tree) => Tree | undefined): Tree {
  const replaced = replace(node)
  if (replaced) return replaced
  return mapChildren(node, child => (typeof child === 'string' ? child : replacing(child, replace)))
}

export const ENGINE_DRAWING: Drawing = { tree: { type: 'engine', ref: 0 }, sources: {}, plugins: [], faults: [] }

export const drewSomething = ({ tree }: Drawing): boolean => tree.type !== 'engine'

/**
 * The tree for the frame: our stand-ins in the engine's nodes, each Client's drawing in its node, and the latest blits
 * in their elements. Undefined when that leaves nothing to show.
 */
export function assembleTree(site: Site, { drawing, props }: Answer, surface: Surface): Tree | undefined {
  const tree = replacing(drawing.tree, node => {
    if (node.type === 'engine') {
      if (site.request.isBare) return node
      const own = standIn(site.request.component, drawing.engineProps?.[node.ref] ?? props, surface)
      return own && { ...node, children: [own] }
    }
    if (node.type === 'Client') {
      const drawn = site.clients.get(addressOf({ plugin: node.client.plugin, key: node.props.key }))?.drawing
      return drawn && drewSomething(drawn) ? { ...node, children: [drawn.tree] } : node
    }
    if (node.type !== 'Raster' && node.type !== 'Image') return undefined
    const { plugin } = node.type === 'Raster' ? node.raster : node.image
    const blit = site.blits.get(addressOf({ plugin, key: node.props.key ?? '' }))
    return blit && ({ ...node, props: { ...node.props, ...blit } } as Tree)
  })
  return tree.type === 'engine' && !tree.children ? undefined : tree
}
