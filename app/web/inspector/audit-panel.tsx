import { type ReactNode, useState } from 'react'
import type { Finding } from '../../wire/reports.ts'
import { Outdated } from '../parts/outdated.tsx'
import { Progress } from '../parts/progress.tsx'
import { PlaceLink } from '../parts/source.tsx'
import { Tool } from '../parts/tool.tsx'
import { useOutline } from '../stage/outline.tsx'
import { reveal, useElement } from '../stage/use-element.ts'
import { changeView, notifyOfError, openStory, whenStarted } from '../state/actions.ts'
import { ask } from '../state/connection.ts'
import { getState, setState, useStore } from '../state/store.ts'
import { Item, listSurfaces } from './problems-panel.tsx'
import { Unreached } from './unreached.tsx'

async function runAudit(): Promise<void> {
  const audit = { edition: getState().edition }
  setState({ audit })
  const report = await ask('audit', {}).catch(notifyOfError)
  if (getState().audit === audit) setState({ audit: report ? { ...audit, ...report } : undefined })
}

function show({ story, settings, theme, timeline, surface, site, path }: Finding): void {
  openStory(getState().index?.open, story, { ...settings, theme }, timeline)
  changeView({ surface })
  if (site !== undefined && path !== undefined) whenStarted(() => reveal(surface, site, path))
}

/** The audit's findings for every story of the mod. Choosing one plays the fewest steps that show it. */
export function AuditPanel(): ReactNode {
  const audit = useStore(state => state.audit)
  const isOutdated = useStore(({ edition }) => audit !== undefined && audit.edition !== edition)
  const [chosen, setChosen] = useState<Finding>()
  const surface = chosen?.surface ?? 'terminal'
  const site = useStore(({ frames }) => frames[surface]?.sites.find(({ id }) => id === chosen?.site))
  useOutline(surface, site?.id, useElement(surface, site, chosen?.path).box)

  if (audit && !audit.findings) return <Progress job="audit" text="Exploring the mod" />
  const button = (
    <Tool className="tool-primary" onClick={() => void runAudit()}>
      {audit ? 'Audit again' : 'Run the audit'}
    </Tool>
  )
  const outdated = isOutdated && <Outdated what="audit">{button}</Outdated>
  if (outdated && !audit?.findings?.length) return <div>{outdated}</div>
  if (!audit?.findings) {
    return (
      <p className="panel-empty">
        Explore the mod at every size and on every surface, for faults that its stories miss.
        {button}
      </p>
    )
  }
  return (
    <ul className="panel-list" aria-label="Findings">
      {outdated && <li>{outdated}</li>}
      {audit.findings.map((finding, index) => (
        <Item key={index} kind={finding.severity} where={listSurfaces(finding.surfaces)}>
          <button
            type="button"
            className="finding"
            aria-current={finding === chosen || undefined}
            onClick={() => (setChosen(finding), show(finding))}
          >
            <b>{finding.rule}</b> {finding.message} <span className="muted">{finding.widths}</span>
          </button>
          <p className="problem-detail muted">
            {finding.place && <PlaceLink place={finding.place} />}
            {finding.fix}
          </p>
        </Item>
      ))}
      {!outdated && (
        <li className="panel-empty">
          {audit.findings.length === 0 ? 'No findings.' : 'Choose a finding to play it. Record saves it as a story.'}
          {button}
        </li>
      )}
      {!outdated && audit.coverage?.map(each => <Unreached key={each.file} coverage={each} />)}
    </ul>
  )
}
