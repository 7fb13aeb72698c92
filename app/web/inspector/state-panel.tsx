import type { ReactNode } from 'react'
import { PlaceLink } from '../parts/source.tsx'
import { activeInspection, useStore } from '../state/store.ts'

const SHORT = 56

/** A long value is folded to one line, so that each key is in view. */
function Value({ name, value }: { name: string; value: unknown }): ReactNode {
  const line = JSON.stringify(value) ?? 'undefined'
  if (line.length <= SHORT) {
    return (
      <pre>
        <b>{name}</b> {line}
      </pre>
    )
  }
  return (
    <details className="state-value">
      <summary>
        <b>{name}</b> <span>{line.slice(0, 4 * SHORT)}</span>
      </summary>
      <pre>{JSON.stringify(value, null, 2)}</pre>
    </details>
  )
}

function Values({ title, values = {} }: { title: string; values?: Record<string, unknown> }): ReactNode {
  const entries = Object.entries(values)
  return (
    <div className="panel-side" role="group" aria-label={title} tabIndex={0}>
      <h3>{title}</h3>
      {entries.length === 0 && <p className="muted">Empty</p>}
      {entries.map(([key, value]) => (
        <Value key={key} name={key} value={value} />
      ))}
    </div>
  )
}

export function StatePanel(): ReactNode {
  const inspection = useStore(activeInspection)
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
