import type { ReactNode } from 'react'
import { drag } from '../parts/drag.ts'

const LOWEST = 100
const KEY_STEPS: Record<string, number | undefined> = { ArrowUp: 24, ArrowDown: -24 }

/** The line between the stage and what lies under it. */
export function DockEdge({ height, onResize }: { height: number; onResize(height: number): void }): ReactNode {
  const highest = Math.max(height, innerHeight - 240)
  const set = (wanted: number): void => onResize(Math.round(Math.min(highest, Math.max(LOWEST, wanted))))
  return (
    <div
      className="dock-edge"
      role="separator"
      tabIndex={0}
      aria-label="Inspector height"
      aria-valuenow={height}
      aria-valuemin={LOWEST}
      aria-valuemax={highest}
      onPointerDown={press => drag(press, (_, down) => set(height - down))}
      onKeyDown={({ key }) => set(height + (KEY_STEPS[key] ?? 0))}
    />
  )
}
