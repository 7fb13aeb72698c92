import type { ReactNode } from 'react'
import { PlaceLink } from '../parts/source.tsx'
import { useStore } from '../state/store.ts'

const SHORT = 56

function format(value: unknown): string {
  const line = JSON.stringify(value) ?? 'undefined'
  return line.length > SHORT ? JSON.stringify(value, null, 2) : line
}

function Values({ title, values = {} }: { title: string; values?: Record<string, unknown> }): ReactNode {
  const entries = Object.entries(values)
  return (
    <div className="panel-side" role="group" aria-label={title} tabIndex={0}>
      <h3>{title}</h3>
      {entries.length === 0 && <p className="muted">Empty</p>}
      {entries.map(([key, value]) => (
        <pre key={key}>
          <b>{key}</b> {format(value)}
        </pre>
      ))}
    </div>
  )
}

export function StatePanel(): ReactNode {
  const inspection = useStore(({ inspections, active }) => inspections[active])
  return (
    <div className="panel-split panel-state">
      <Values title="$.state" values={inspection?.state} />
      <Values title="$.store" values={inspection?.store} />
      <div className="panel-side" role="group" aria-label="Hooks" tabIndex={0}>
        <h3>Hooks</h3>
        {inspection?.registrations.map(({ pattern, matcher, place }, index) => (
          <pre key={index}>
            <b>{pattern}</b> {matcher !== undefined && JSON.stringify(matcher)} {place && <PlaceLink place={place} />}
          </pre>
        ))}
      </div>
    </div>
  )
}
