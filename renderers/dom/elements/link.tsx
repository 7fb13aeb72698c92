import type { PropsWithChildren, ReactNode } from 'react'
import type { LinkNode } from '../../../engine/protocol/tree.ts'
import type { ElementProps } from '../scope.ts'

const LOCAL_HOSTS = new Set(['localhost', '127.0.0.1', '[::1]'])

/** A link opens a tab of its own that knows nothing of this page, whose address holds the previewer's token. */
export const NEW_TAB = { target: '_blank', rel: 'noopener noreferrer', tabIndex: -1 } as const

export const parseUrl = (href: string): URL | undefined => (URL.canParse(href) ? new URL(href) : undefined)

/** A remote surface opens `https:`, and `http:` on this machine. Anything else it draws as text. */
export function openable(href: string): string | undefined {
  const url = parseUrl(href)
  const isAllowed = url?.protocol === 'https:' || (url?.protocol === 'http:' && LOCAL_HOSTS.has(url.hostname))
  return isAllowed && !url.username && !url.password ? url.href : undefined
}

export function Link({ node, path, scope, children }: PropsWithChildren<ElementProps<LinkNode>>): ReactNode {
  const words = node.children?.length ? children : (node.props.label ?? node.props.href)
  const href = scope.isInert ? undefined : openable(node.props.href)
  return href === undefined ? (
    <span data-path={path} className="el-text wrap">
      {words}
    </span>
  ) : (
    <a {...NEW_TAB} data-path={path} data-control className="el-text wrap el-link" href={href}>
      {words}
    </a>
  )
}
