import type { ReactNode } from 'react'
import { plainText } from '../../../engine/protocol/limits.ts'
import { childrenOf, visitElements } from '../../../engine/protocol/node-path.ts'
import type { TreeNode } from '../../../engine/protocol/tree.ts'
import { NEW_TAB, openable } from '../elements/link.tsx'
import type { Scope } from '../scope.ts'

const isDim = (node: TreeNode): boolean =>
  typeof node !== 'string' && node.type === 'Text' && node.props?.dimColor === true

/** Only Buttons and `https:` Links show in a context menu, one to a row. */
export function MenuRows({ scope: { tree, site, send } }: { scope: Scope }): ReactNode {
  const rows: ReactNode[] = []
  visitElements(tree, (node, path) => {
    if (node.type === 'Button') {
      const detail = childrenOf(node).filter(isDim).map(plainText).join('')
      const words = childrenOf(node)
        .filter(child => !isDim(child))
        .map(plainText)
        .join('')
      const isLabelImplied = node.props.label.replace(/\s/g, '') === plainText(node).replace(/\s/g, '')
      rows.push(
        <button
          key={path}
          type="button"
          data-path={path}
          data-control
          className="host-menu-row"
          onClick={() => send({ type: 'press', site, path })}
        >
          {(isLabelImplied && words) || node.props.label}
          {detail && <small>{detail}</small>}
        </button>,
      )
    }
    const href = node.type === 'Link' ? openable(node.props.href) : undefined
    if (node.type === 'Link' && href?.startsWith('https:')) {
      rows.push(
        <a {...NEW_TAB} key={path} data-path={path} data-control className="host-menu-row" href={href}>
          {plainText(node) || (node.props.label ?? href)}
        </a>,
      )
    }
  })
  return rows
}
