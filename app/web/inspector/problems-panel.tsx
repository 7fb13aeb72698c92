import './problems.css'
import type { ReactNode } from 'react'
import type { MissingFixture } from '../../../engine/protocol/log.ts'
import { SURFACES, type Surface } from '../../../engine/protocol/surface.ts'
import type { LogLine } from '../../wire/messages.ts'
import { Icon } from '../parts/icon.tsx'
import { PlaceLink } from '../parts/source.tsx'
import { Tool } from '../parts/tool.tsx'
import { notify, notifyOfError } from '../state/actions.ts'
import { alarmText } from '../state/receive.ts'
import { useStore } from '../state/store.ts'

export const useProblemCount = (): number => useStore(({ alarms }) => new Set(alarms.map(alarmText)).size)

export const listSurfaces = (surfaces: Surface[]): string =>
  SURFACES.every(surface => surfaces.includes(surface))
    ? 'all four'
    : SURFACES.filter(surface => surfaces.includes(surface)).join(', ')

function Fixture({ fixture: { summary, world } }: { fixture: MissingFixture }): ReactNode {
  const text = `"world": ${JSON.stringify(world)}`
  const copy = (): void =>
    void navigator.clipboard
      .writeText(text)
      .then(() => notify('Copied. Paste it into a story, and fill in the answer.'), notifyOfError)
  return (
    <>
      <p>
        No fixture answers <code>{summary}</code>, so it failed as it really would.
      </p>
      <p className="fixture">
        <code>{text}</code>
        <Tool onClick={copy}>Copy fixture</Tool>
      </p>
    </>
  )
}

function Alarm({ line }: { line: LogLine }): ReactNode {
  if (line.type === 'missing-fixture') return <Fixture fixture={line} />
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
  const divergences = useStore(({ inspections, active }) => inspections[active]?.divergences) ?? []
  const distinct = [...new Map(alarms.map(line => [alarmText(line), line]))]
  const remarks = SURFACES.flatMap(surface =>
    [differences[surface] ?? [], frames[surface]?.remarks ?? []].flat().map(text => ({ surface, text })),
  )
  if (distinct.length + remarks.length + divergences.length === 0)
    return <p className="panel-empty">No refusal, failed hook or missing fixture.</p>
  return (
    <ul className="panel-list" aria-label="Problems" tabIndex={0}>
      {distinct.map(([text, line]) => (
        <Item
          key={text}
          kind={line.type === 'fault' ? 'error' : 'warning'}
          where={listSurfaces(alarms.filter(each => alarmText(each) === text).map(({ surface }) => surface))}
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
