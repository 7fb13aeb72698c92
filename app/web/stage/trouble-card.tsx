import './trouble-card.css'
import type { ReactNode } from 'react'
import { Icon } from '../parts/icon.tsx'
import { PlaceLink, SourceLines } from '../parts/source.tsx'
import { Tool } from '../parts/tool.tsx'
import { useStore } from '../state/store.ts'

/** Why the mod does not load, over the last frames that it drew. */
export function TroubleCard(): ReactNode {
  const trouble = useStore(state => state.trouble)
  if (!trouble) return null
  const { message, place, excerpt, fix, isOfOptions } = trouble
  return (
    <div className="trouble">
      <div className="trouble-card" role="alert">
        <p className="trouble-message">
          <Icon name="warning" />
          {message}
        </p>
        {place && <PlaceLink place={place} />}
        {excerpt && <SourceLines excerpt={excerpt} />}
        {isOfOptions ? (
          <p className="muted">
            <Tool icon="sliders" className="tool-primary" popoverTarget="settings">
              Change it in Settings
            </Tool>
          </p>
        ) : (
          <p className="muted">{fix} The page recovers on the next save.</p>
        )}
      </div>
    </div>
  )
}
