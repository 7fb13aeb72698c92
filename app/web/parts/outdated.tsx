import type { ReactNode } from 'react'
import { Icon } from './icon.tsx'

/** Says that a result is of code that has changed since. */
export const Outdated = ({ what, children }: { what: string; children?: ReactNode }): ReactNode => (
  <p className="outdated" role="alert">
    <Icon name="warning" />
    The mod has been saved since this {what}, so it may no longer hold.
    {children}
  </p>
)
