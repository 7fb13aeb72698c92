import './problems.css'
import type { ReactNode } from 'react'
import { SURFACES, type Surface } from '../../../engine/protocol/surface.ts'
import type { LogLine } from '../../wire/messages.ts'
import { Icon } from '../parts/icon.tsx'
import { PlaceLink } from '../parts/source.tsx'
import { alarmKey, isPast } from '../state/alarms.ts'
import { activeInspection, useStore } from '../state/store.ts'
import { Missing } from './missing-fixture.tsx'

export const useProblemCount = (): number =>
  useStore(({ alarms, frames }) => new Set(alarms.filter(line => !isPast(line, frames)).map(alarmKey)).size)

export const listSurfaces = (surfaces: Surface[]): string =>
  SURFACES.every(surface => surfaces.includes(surface))
    ? 'all four'
    : SURFACES.filter(surface => surfaces.includes(surface)).join(', ')

function Alarm({ line }: { line: LogLine }): ReactNode {
  if (line.type === 'missing-fixture') return <Missing call={line} />
  if (line.type !== 'fault') return null
  const { message, trail, place, fix } = line.fault
  return (
    <>
      <p>{message}</p>
      <p className="problem-detail muted">
        {trail && <code>{trail}</code>}
        {place && <PlaceLink place={place} />}
        {fix}
      </p>
    </>
  )
}

export const Item = ({
  kind,
  where,
  children,
}: {
  kind: 'error' | 'warning' | 'remark'
  where: string
  children: ReactNode
}): ReactNode => (
  <li className="problem" data-kind={kind}>
    <Icon name={kind === 'remark' ? 'info' : 'warning'} />
    <div>{children}</div>
    <span className="muted">{where}</span>
  </li>
)

/** Faults, calls that the story has no answer for, divergences from the transcript, and each surface's remarks. */
export function ProblemsPanel(): ReactNode {
  const alarms = useStore(state => state.alarms)
  const frames = useStore(state => state.frames)
  const differences = useStore(state => state.differences)
  const divergences = useStore(state => activeInspection(state)?.divergences) ?? []
  const distinct = [...new Map(alarms.map(line => [alarmKey(line), line]))]
    .map(([key, line]) => {
      const all = alarms.filter(each => alarmKey(each) === key)
      const current = all.filter(each => !isPast(each, frames))
      const isCurrent = current.length > 0
      return { key, line, isCurrent, where: listSurfaces((isCurrent ? current : all).map(({ surface }) => surface)) }
    })
    .sort((a, b) => Number(b.isCurrent) - Number(a.isCurrent))
  const remarks = SURFACES.flatMap(surface =>
    [differences[surface] ?? [], frames[surface]?.remarks ?? []].flat().map(text => ({ surface, text })),
  )
  if (distinct.length + remarks.length + divergences.length === 0)
    return <p className="panel-empty">No refusal, failed hook or missing fixture.</p>
  return (
    <ul className="panel-list" aria-label="Problems" tabIndex={0}>
      {distinct.map(({ key, line, isCurrent, where }) => (
        <Item
          key={key}
          kind={isCurrent ? (line.type === 'fault' ? 'error' : 'warning') : 'remark'}
          where={isCurrent ? where : `earlier, on ${where}`}
        >
          <Alarm line={line} />
        </Item>
      ))}
      {divergences.slice(0, 200).map(({ turn, line, message }, index) => (
        <Item key={index} kind="remark" where={`turn ${turn}, line ${line}`}>
          {message}
        </Item>
      ))}
      {remarks.map(({ surface, text }) => (
        <Item key={surface + text} kind="remark" where={surface}>
          {text}
        </Item>
      ))}
    </ul>
  )
}
