import type { ReactNode } from 'react'
import { LIMITS, type LimitUse } from '../../../engine/protocol/limits.ts'

/** The last two are shown only for a tree that uses them. */
const METERS: [limit: keyof LimitUse, label: string, isAlways: boolean][] = [
  ['nodes', 'Nodes', true],
  ['text', 'Text', true],
  ['svgSource', 'Svg', true],
  ['depth', 'Depth', true],
  ['imageBytes', 'Image bytes', false],
  ['rasterCells', 'Raster cells', false],
]
const NEAR = 0.8

const count = (value: number): string => value.toLocaleString('en')

export function LimitMeters({ use }: { use: LimitUse }): ReactNode {
  return METERS.filter(([limit, , isAlways]) => isAlways || use[limit] > 0).map(([limit, label]) => (
    <div
      key={limit}
      className="meter"
      role="meter"
      aria-label={label}
      aria-valuenow={use[limit]}
      aria-valuemax={LIMITS[limit]}
      data-near={use[limit] > NEAR * LIMITS[limit]}
    >
      <span>{label}</span>
      <span className="muted">
        {count(use[limit])} of {count(LIMITS[limit])}
      </span>
      <span className="meter-bar">
        <span style={{ width: `${Math.min(100, (100 * use[limit]) / LIMITS[limit])}%` }} />
      </span>
    </div>
  ))
}
