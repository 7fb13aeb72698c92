import type { ReactNode } from 'react'
import type { SiteFrame } from '../../../engine/protocol/frame.ts'
import { classNames } from '../class-names.ts'
import { SiteBody } from '../site/site-body.tsx'
import { useStage } from '../stage.ts'
import { Icon } from './icon.tsx'

/** A pane with its title or tabs and its close control. Each surface's styles make it a tile, an editor or a sheet. */
export function PaneTile({ site }: { site: SiteFrame }): ReactNode {
  const { frame, surface, send } = useStage()
  const title = site.title ?? site.requestId
  const tabs = frame.tabs.length > 1 ? frame.tabs : []
  return (
    <div
      className={classNames(
        'host-pane',
        `is-${site.seat ?? 'dock'}`,
        site.view.isFocused && 'has-keys',
        site.backgroundColor === 'transparent' && 'is-clear',
      )}
    >
      <div className="host-pane-head">
        {surface === 'mobile' && <span className="host-sheet-name">Mods</span>}
        <div className="host-tabs">
          {tabs.length === 0 && <span className="host-tab is-shown is-alone">{title}</span>}
          {tabs.map(({ id, title: label, isShown }) => (
            <button
              key={id}
              type="button"
              className={classNames('host-tab', isShown && 'is-shown')}
              aria-pressed={isShown}
              onClick={() => send({ type: 'show-pane', id })}
            >
              {label.trim() || id}
            </button>
          ))}
          {site.seat === 'full' && <span className="host-opener">{site.plugins.join(', ')}</span>}
        </div>
        <button
          type="button"
          className="host-close"
          aria-label="Close pane"
          onClick={() => send({ type: 'close-pane', id: site.requestId })}
        >
          <Icon name="close" />
        </button>
      </div>
      <SiteBody key={site.id} site={site} />
    </div>
  )
}
