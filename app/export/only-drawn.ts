import type { Frame, SiteFrame } from '../../engine/protocol/frame.ts'
import { keptWith } from '../../engine/protocol/kept-with.ts'
import { childrenOf } from '../../engine/protocol/node-path.ts'
import type { Tree, TreeNode } from '../../engine/protocol/tree.ts'

/** The props of a site that a renderer reads. The others hold what nobody sees, such as a tool's whole result. */
const DRAWN_PROPS = ['glass', 'label', 'name', 'description', 'floatColumns', 'floatRows']

function shownNode(node: TreeNode): TreeNode {
  if (typeof node === 'string') return node
  const shown = { ...node, ...('children' in node && { children: childrenOf(node).map(shownNode) }) } as Tree
  if (shown.type === 'Client') shown.props = { ...shown.props, module: '', props: undefined }
  if (shown.type === 'Shader') shown.props = { ...shown.props, module: '' }
  if (shown.type === 'Image' && 'file' in shown.props.source)
    shown.props = { ...shown.props, source: { ...shown.props.source, file: '' } }
  return shown
}

const shownTree = keptWith((tree: Tree) => shownNode(tree) as Tree)

function shownSite({ tree, props, fault, ...site }: SiteFrame): SiteFrame {
  return {
    ...site,
    tree: tree && shownTree(tree),
    props: Object.fromEntries(DRAWN_PROPS.map(name => [name, props[name]])),
    fault: fault && { ...fault, place: undefined },
    sources: {},
  }
}

/** A frame with only what is drawn of it: no place in the mod's source, and none of the data behind the drawing. */
export const onlyDrawn = (frame: Frame): Frame => ({
  ...frame,
  sites: frame.sites.map(shownSite),
  attached: frame.attached?.map(onlyDrawn),
})
