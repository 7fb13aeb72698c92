import { keptWith } from '../protocol/kept-with.ts'
import { childPath, childrenOf, isWithin, type NodePath } from '../protocol/node-path.ts'
import type { ButtonNode, ClientNode, InputNode, MarkdownNode, SelectNode, Tree } from '../protocol/tree.ts'

export type ControlNode = ButtonNode | InputNode | SelectNode | ClientNode | MarkdownNode

/** An element that the person can work. A Markdown is one only when its mod answers its links. */
export type Control<Node extends ControlNode = ControlNode> = {
  node: Node
  path: NodePath
  plugin: string
  key: string
  /** Under `display="none"`: the pointer may reveal it, but no key reaches it. */
  isHidden: boolean
}

function ownerOf(node: Tree): string | undefined {
  if (node.type === 'Client') return node.client.plugin
  return 'press' in node ? node.press?.plugin : undefined
}

const listControls = keptWith((tree: Tree): Control[] => {
  const controls: Control[] = []
  const visit = (node: Tree, path: NodePath, isUnderHidden: boolean): void => {
    const isHidden = isUnderHidden || (node.type === 'Box' && node.props?.display === 'none')
    const plugin = ownerOf(node)
    if (plugin !== undefined) {
      const control = node as ControlNode
      controls.push({ node: control, path, plugin, key: control.props.key ?? '', isHidden })
    }
    childrenOf(node).forEach((child, index) => {
      if (typeof child !== 'string') visit(child, childPath(path, index), isHidden)
    })
  }
  visit(tree, '', false)
  return controls
})

/** In document order. */
export const controlsOf = (tree: Tree | undefined): Control[] => (tree ? listControls(tree) : [])

export const isA = <Type extends ControlNode['type']>(
  control: Control | undefined,
  type: Type,
): control is Control<Extract<ControlNode, { type: Type }>> => control?.node.type === type

/** The innermost control that holds this element. */
export const controlAt = (controls: Control[], path: NodePath | undefined): Control | undefined =>
  path === undefined ? undefined : controls.findLast(control => isWithin(path, control.path))

/** The Buttons that claim a hotkey. Of one mod's the last wins; when two mods claim it, neither does. */
export function hotkeyClaims(controls: Control[], typed: string): { winner?: Control; claims: Control[] } {
  const hotkey = typed.toLowerCase()
  const claims = controls.filter(each => isA(each, 'Button') && !each.isHidden && each.node.props.hotkey === hotkey)
  const isContested = new Set(claims.map(({ plugin }) => plugin)).size > 1
  return { winner: isContested ? undefined : claims.at(-1), claims }
}
