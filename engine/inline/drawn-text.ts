import type { Frame, SiteFrame } from '../protocol/frame.ts'
import { childrenOf } from '../protocol/node-path.ts'
import type { Story } from '../protocol/story.ts'
import type { Tree, TreeNode } from '../protocol/tree.ts'
import { capturedSites } from '../session/captured-sites.ts'
import { isUndisplayed, treeText } from '../sites/tree-text.ts'
import { rewrittenSites } from '../stories/rewritten-sites.ts'

/** What the renderers know of a drawing, short of a browser. */
export type Eye = {
  /** The rows of a terminal site, as they are painted. */
  paint(site: SiteFrame, frame: Frame): string
  /** The engine accepts this element, and the surface's app shows nothing of it. */
  isDropped(node: Tree, frame: Frame): boolean
}

/** These show nothing but what they hold. */
const HOLDERS = new Set<Tree['type']>(['Box', 'Text', 'Client', 'engine'])

type IsHidden = (node: Tree) => boolean

const isBlank = (node: TreeNode, isHidden: IsHidden): boolean =>
  typeof node === 'string'
    ? node.trim() === ''
    : isHidden(node) || (HOLDERS.has(node.type) && childrenOf(node).every(child => isBlank(child, isHidden)))

/** A story's `site` is captured even when only Claude Code drew it, which says nothing of the mod. */
function sitesOfMod(frame: Frame, story: Story): SiteFrame[] {
  const rewritten = rewrittenSites(frame)
  const captured = story.site ? capturedSites(frame, story) : [...capturedSites(frame, story), ...rewritten]
  return [...new Set(captured)].filter(site => site.plugins.length > 0 || rewritten.includes(site))
}

/** What the mod shows, with its toasts and status lines. Undefined when it shows nothing. */
export function drawnText(frame: Frame, story: Story, { paint, isDropped }: Eye): string | undefined {
  const isHidden: IsHidden = node => isUndisplayed(node) || isDropped(node, frame)
  const sites = sitesOfMod(frame, story).flatMap(site => {
    const { tree } = site
    if (!tree) return []
    const text = frame.surface === 'terminal' ? paint(site, frame) : treeText(tree, isHidden)
    return text.trim() === '' && isBlank(tree, isHidden) ? [] : [text.trimEnd()]
  })
  const notices = story.site ? [] : [...frame.toasts, ...frame.status].map(({ text }) => text)
  return sites.length + notices.length > 0 ? [...sites, ...notices].join('\n') : undefined
}
