import type { ReactNode } from 'react'
import { progressFigure, progressFraction } from '../../../engine/protocol/limits.ts'
import type { ProgressNode } from '../../../engine/protocol/tree.ts'
import { classNames } from '../class-names.ts'
import { resolveColor } from '../color.ts'
import type { ElementProps } from '../scope.ts'

/** Only a phone is sent this element. The engine turns it into Boxes and Text for the others. */
export function Progress({ node: { props }, path, scope }: ElementProps<ProgressNode>): ReactNode {
  const fraction = progressFraction(props)
  const figure = progressFigure(props)
  return (
    <div data-path={path} className="el-progress">
      <span className="el-progress-label">{props.label}</span>
      <span className="el-progress-figure">{figure}</span>
      <span
        role="progressbar"
        className="el-track"
        aria-label={props.label}
        aria-valuenow={fraction && Math.round(fraction * 100)}
        aria-valuetext={figure}
      >
        <span
          className={classNames('el-fill', fraction === undefined && 'is-running')}
          style={{
            width: fraction === undefined ? undefined : `${fraction * 100}%`,
            backgroundColor: resolveColor(props.color, scope),
          }}
        />
      </span>
    </div>
  )
}
