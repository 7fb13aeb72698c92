import type { PropsWithChildren, ReactNode } from 'react'
import type { ClientNode } from '../../../engine/protocol/tree.ts'
import { length } from '../box-style.ts'
import { classNames } from '../class-names.ts'
import { clientRefusal } from '../limits.ts'
import type { ElementProps } from '../scope.ts'

export function Client({ node, path, scope, children }: PropsWithChildren<ElementProps<ClientNode>>): ReactNode {
  const { width, height, flexGrow } = node.props
  const refusal = clientRefusal(node, scope.surface)
  return (
    <div
      data-path={path}
      data-client
      className={classNames('el-client', scope.view.ring === path && 'has-ring')}
      style={{ width: length(width, 'across'), height: length(height, 'down'), flexGrow }}
    >
      {refusal === undefined ? children : <p className="stage-note">{refusal}</p>}
    </div>
  )
}
