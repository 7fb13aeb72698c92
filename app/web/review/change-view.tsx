import { type CSSProperties, type ReactNode, useEffect, useState } from 'react'
import type { Change, Comparison } from '../../wire/reports.ts'
import { Segments } from '../parts/segments.tsx'
import { PlaceLink } from '../parts/source.tsx'
import { ask } from '../state/connection.ts'

const MODES = ['Side by side', 'Slider', 'Text'] as const
const PICTURES = ['expected', 'actual', 'difference'] as const

const SideBySide = ({ pictures }: Comparison): ReactNode => (
  <div className="change-pictures">
    {PICTURES.filter(name => pictures[name]).map(name => (
      <figure key={name}>
        <figcaption>{name}</figcaption>
        <img src={pictures[name]} alt={`The ${name} picture`} />
      </figure>
    ))}
  </div>
)

function Slider({ pictures: { expected, actual } }: Comparison): ReactNode {
  const [percent, setPercent] = useState(50)
  return (
    <figure className="change-slider" style={{ '--split': `${percent}%` } as CSSProperties}>
      <figcaption>
        <span>expected</span>
        <span>actual</span>
      </figcaption>
      <div>
        <img src={expected} alt="The expected picture" />
        <img src={actual} alt="The actual picture" />
        <input
          type="range"
          aria-label="Share of the expected picture"
          value={percent}
          onChange={({ target }) => setPercent(target.valueAsNumber)}
        />
      </div>
    </figure>
  )
}

const TextDiff = ({ diff }: Comparison): ReactNode => (
  <pre className="change-text">
    {diff.length === 0 && 'The text is the same: only pixels differ.'}
    {diff.map(({ kind, text }, index) => (
      <span key={index} data-kind={kind}>
        {text}
        {'\n'}
      </span>
    ))}
  </pre>
)

/** One change, as pictures or as text. `children` go at the end of its heading. */
export function ChangeView({ change, children }: { change: Change; children: ReactNode }): ReactNode {
  const [wanted, setWanted] = useState<(typeof MODES)[number]>('Side by side')
  const [loaded, setLoaded] = useState<{ change: Change; comparison: Comparison }>()
  useEffect(() => {
    ask('change', { id: change.id }).then(
      comparison => setLoaded({ change, comparison }),
      () => {},
    )
  }, [change])
  const comparison = loaded?.change === change && change.isAcceptable ? loaded.comparison : undefined
  const modes = MODES.filter(mode => mode !== 'Slider' || change.evidence?.expectedPng)
  const mode = modes.find(each => each === wanted) ?? 'Side by side'

  return (
    <div className="change">
      <div className="review-bar">
        <p className="muted">
          {change.reason} {change.place && <PlaceLink place={change.place} />} {!change.isAcceptable && change.fix}
        </p>
        {change.isAcceptable && (
          <Segments label="Compare as" value={mode} options={modes.map(each => [each, each])} onChange={setWanted} />
        )}
        {children}
      </div>
      <div className="change-body" role="group" aria-label="Comparison" tabIndex={0}>
        {comparison && mode === 'Side by side' && <SideBySide {...comparison} />}
        {comparison && mode === 'Slider' && <Slider {...comparison} />}
        {comparison && mode !== 'Slider' && (mode === 'Text' || change.status === 'fail') && (
          <TextDiff {...comparison} />
        )}
      </div>
    </div>
  )
}
