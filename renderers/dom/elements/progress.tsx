import type { ReactNode } from 'react'
import type { ProgressNode } from '../../../engine/protocol/tree.ts'
import { classNames } from '../class-names.ts'
import { resolveColor } from '../color.ts'
import type { ElementProps } from '../scope.ts'

/** Undefined for a task that is running with no known end. */
function fractionOf({ value = NaN, max = 1 }: ProgressNode['props']): number | undefined {
  const isKnown = Number.isFinite(value) && Number.isFinite(max) && max > 0
  return isKnown ? Math.min(Math.max(value / max, 0), 1) : undefined
}

export function Progress({ node: { props }, path, scope }: ElementProps<ProgressNode>): ReactNode {
  const fraction = fractionOf(props)
  // Only a finished task reads 100%.
  const percent = fraction === undefined ? undefined : Math.min(Math.round(fraction * 100), fraction < 1 ? 99 : 100)
  const figure = props.valueText ?? (percent === undefined ? 'Running…' : `${percent}%`)
  return (
    <div data-path={path} className="el-progress">
      <span className="el-progress-label">{props.label}</span>
      <span className="el-progress-figure">{figure}</span>
      <span
        role="progressbar"
        className="el-track"
        aria-label={props.label}
        aria-valuenow={percent}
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
