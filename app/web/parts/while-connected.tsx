import type { ReactNode } from 'react'
import { useStore } from '../state/store.ts'

/** Controls that need the server. They are disabled while it is away. */
export function WhileConnected({ children }: { children: ReactNode }): ReactNode {
  const isLost = useStore(({ link }) => link === 'lost')
  return (
    <fieldset className="while-connected" role="none" disabled={isLost}>
      {children}
    </fieldset>
  )
}
