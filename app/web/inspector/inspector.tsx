import './inspector.css'
import type { KeyboardEvent, ReactNode } from 'react'
import { SURFACES } from '../../../engine/protocol/surface.ts'
import { Segments } from '../parts/segments.tsx'
import { changeView } from '../state/actions.ts'
import { type Tab, TABS } from '../state/address.ts'
import { activeInspection, setState, useStore } from '../state/store.ts'
import { AuditPanel } from './audit-panel.tsx'
import { EventsPanel, LogPanel } from './log-panels.tsx'
import { ProblemsPanel, useProblemCount } from './problems-panel.tsx'
import { ScrollPanel } from './scroll-panel.tsx'
import { StatePanel } from './state-panel.tsx'
import { TreePanel } from './tree-panel.tsx'

const PANELS: Record<Tab, [title: string, panel: () => ReactNode]> = {
  scroll: ['Scroll', ScrollPanel],
  tree: ['Tree', TreePanel],
  events: ['Events', EventsPanel],
  log: ['Debug log', LogPanel],
  state: ['State', StatePanel],
  problems: ['Problems', ProblemsPanel],
  audit: ['Audit', AuditPanel],
}
const ARROWS: Record<string, number | undefined> = { ArrowLeft: -1, ArrowRight: 1 }
const SURFACE_OPTIONS = SURFACES.map(surface => [surface, surface] as const)

export function Inspector(): ReactNode {
  const tab = useStore(({ view }) => view.tab)
  const active = useStore(state => state.active)
  const redraws = useStore(state => activeInspection(state)?.redraws)
  const problems = useProblemCount()
  const [, Panel] = PANELS[tab]

  const onKeyDown = ({ key }: KeyboardEvent): void => {
    const next = ARROWS[key] && TABS.at((TABS.indexOf(tab) + ARROWS[key]) % TABS.length)
    if (!next) return
    changeView({ tab: next })
    document.getElementById(`tab-${next}`)?.focus()
  }
  return (
    <aside className="inspector" aria-label="Inspector">
      <div className="inspector-bar">
        <div role="tablist" aria-label="Inspectors" onKeyDown={onKeyDown}>
          {TABS.map(each => (
            <button
              key={each}
              id={`tab-${each}`}
              type="button"
              role="tab"
              aria-selected={each === tab}
              tabIndex={each === tab ? 0 : -1}
              onClick={() => changeView({ tab: each })}
            >
              {PANELS[each][0]}
              {each === 'problems' && problems > 0 && <span className="count">{problems}</span>}
            </button>
          ))}
        </div>
        {redraws !== undefined && <span className="muted">{redraws === 1 ? '1 redraw' : `${redraws} redraws`}</span>}
        <Segments
          label="Inspected surface"
          value={active}
          options={SURFACE_OPTIONS}
          onChange={surface => setState({ active: surface })}
        />
      </div>
      <div className="inspector-panel" role="tabpanel" aria-labelledby={`tab-${tab}`}>
        <Panel />
      </div>
    </aside>
  )
}
