import type { ReactNode } from 'react'

export function WindowDots(): ReactNode {
  return (
    <span className="host-dots">
      <i />
      <i />
      <i />
    </span>
  )
}
