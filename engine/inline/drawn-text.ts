import type { Frame, SiteFrame } from '../protocol/frame.ts'
import { childrenOf } from '../protocol/node-path.ts'
import type { Story } from '../protocol/story.ts'
import type { TreeNode } from '../protocol/tree.ts'
import { capturedSites } from '../session/captured-sites.ts'

/** The rows of a terminal site, as they are painted. */
export type PaintSite = (site: SiteFrame, frame: Frame) => string

const WORDED_PROPS = ['label', 'text', 'value', 'placeholder', 'alt']

/** The words of a tree, a line for each element that a Box holds. */
function wordsOf(node: TreeNode): string {
  if (typeof node === 'string') return node
  const props: Record<string, unknown> = ('props' in node && node.props) || {}
  if (props.display === 'none') return ''
  const own = node.type === 'Client' ? [] : WORDED_PROPS.map(name => props[name])
  if (node.type === 'Code') own.push(node.props.source)
  if (node.type === 'Select') own.push(...node.props.options.map(({ label, value }) => label ?? value))
  if (node.type === 'Link' && !node.props.label && !node.children?.length) own.push(node.props.href)
  const parts = [...own.filter(part => typeof part === 'string'), ...childrenOf(node).map(wordsOf)]
  return parts.filter(Boolean).join(node.type === 'Text' ? '' : '\n')
}

const isBlank = (node: TreeNode): boolean =>
  typeof node === 'string' ? node.trim() === '' : ['Box', 'Text'].includes(node.type) && childrenOf(node).every(isBlank)

/** What the mod shows, with its toasts and status lines. Undefined when it shows nothing. */
export function drawnText(frame: Frame, story: Story, paint: PaintSite): string | undefined {
  const sites = capturedSites(frame, story).flatMap(site => {
    const { tree } = site
    if (!tree) return []
    const text = frame.surface === 'terminal' ? paint(site, frame) : wordsOf(tree)
    return text.trim() === '' && isBlank(tree) ? [] : [text.trimEnd()]
  })
  const notices = story.site ? [] : [...frame.toasts, ...frame.status].map(({ text }) => text)
  return sites.length + notices.length > 0 ? [...sites, ...notices].join('\n') : undefined
}
