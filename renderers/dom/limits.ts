import type { Device, SiteFrame } from '../../engine/protocol/frame.ts'
import { visitElements } from '../../engine/protocol/node-path.ts'
import type { GraphicalSurface } from '../../engine/protocol/room.ts'
import type { ClientNode, Tree } from '../../engine/protocol/tree.ts'
import { PROFILES } from './profiles.ts'

const CLIENT_ELEMENTS = new Set<Tree['type']>(['Box', 'Text', 'Button', 'Input', 'Select', 'Svg'])
const CLIENT_DEPTH = 32
const CLIENT_CHARACTERS = 262_144

const figure = (count: number): string => count.toLocaleString('en')

function countElements(tree: Tree): number {
  let count = 0
  visitElements(tree, () => count++)
  return count
}

function clientBreach(client: ClientNode, limit: number): string | undefined {
  const breaches: string[] = []
  visitElements(client, (node, path) => {
    if (node === client) return
    if (!CLIENT_ELEMENTS.has(node.type)) breaches.push(`it holds ${node.type}, which a Client may not draw there`)
    if (node.type === 'Svg' && !(node.props.width && node.props.height))
      breaches.push('an Svg lacks a width or a height')
    if (path.split('.').length > CLIENT_DEPTH) breaches.push(`it is more than ${CLIENT_DEPTH} elements deep`)
  })
  if (countElements(client) - 1 > limit) breaches.push(`it has more than ${figure(limit)} elements`)
  if (JSON.stringify(client.children ?? []).length > CLIENT_CHARACTERS) {
    breaches.push(`it is longer than ${figure(CLIENT_CHARACTERS)} characters`)
  }
  return breaches[0]
}

/** Why the app would drop what a Client drew, though the engine accepts it. */
export function clientRefusal(client: ClientNode, surface: GraphicalSurface): string | undefined {
  const limit = PROFILES[surface].nodeLimit.Client
  const breach = limit === undefined ? undefined : clientBreach(client, limit)
  return breach && `${surface} refuses the tree of Client "${client.props.key}": ${breach}.`
}

/** The engine accepts this element, and the app shows nothing of it. */
export function isDropped(node: Tree, surface: GraphicalSurface, device: Device): boolean {
  switch (node.type) {
    case 'Raster':
      return true
    case 'Input':
    case 'Select':
      return surface === 'mobile' && device.noFields === true
    case 'Svg':
      return surface === 'desktop' && node.props.alt.trim() === ''
    case 'Client':
      return clientRefusal(node, surface) !== undefined
    default:
      return false
  }
}

/** A warning for a tree past the app's own limit. The reports disagree, so the tree is still drawn. */
export function sizeCaution({ tree, region }: SiteFrame, surface: GraphicalSurface): string | undefined {
  const { Pane, AbovePrompt } = PROFILES[surface].nodeLimit
  const limit = region === 'pane' ? Pane : region === 'band' ? AbovePrompt : undefined
  const count = tree && limit !== undefined ? countElements(tree) : 0
  if (limit === undefined || count <= limit) return undefined
  return `${figure(count)} elements: ${surface} is reported to drop a tree of more than about ${figure(limit)}.`
}
