import { type CSSProperties, type ReactNode, useEffect, useState } from 'react'
import type { Change, Comparison, Review } from '../../wire/reports.ts'
import { Segments } from '../parts/segments.tsx'
import { PlaceLink } from '../parts/source.tsx'
import { Tool } from '../parts/tool.tsx'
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

/** A fault or an obsolete baseline, which has no pictures and cannot be accepted. */
const Explanation = ({ reason, trail, place, fix }: Change): ReactNode => (
  <div className="change-explanation">
    <p>{reason}</p>
    <p className="problem-detail">
      {trail && <code>{trail}</code>}
      {place && <PlaceLink place={place} />}
    </p>
    <p className="muted">{fix}</p>
  </div>
)

type Props = { review: Review['id']; change: Change; isAccepted: boolean; onAccept?(): void }

/** One change, as pictures or as text. It can be accepted only once it shows. */
export function ChangeView({ review, change, isAccepted, onAccept }: Props): ReactNode {
  const [wanted, setWanted] = useState<(typeof MODES)[number]>('Side by side')
  const [loaded, setLoaded] = useState<{ change: Change; comparison?: Comparison; failure?: string }>()
  useEffect(() => {
    if (!change.isAcceptable) return
    ask('change', { review, id: change.id }).then(
      comparison => setLoaded({ change, comparison }),
      (error: Error) => setLoaded({ change, failure: error.message }),
    )
  }, [review, change])
  if (!change.isAcceptable) return <Explanation {...change} />

  const { comparison, failure } = (loaded?.change === change && loaded) || {}
  const modes = MODES.filter(mode => mode !== 'Slider' || change.evidence?.expectedPng)
  const mode = modes.find(each => each === wanted) ?? 'Side by side'
  const canAccept = comparison !== undefined && !isAccepted && onAccept !== undefined
  return (
    <div className="change">
      <div className="review-bar">
        <p className="muted">
          {change.reason} {change.place && <PlaceLink place={change.place} />}
        </p>
        <Segments label="Compare as" value={mode} options={modes.map(each => [each, each])} onChange={setWanted} />
        {/* The next change takes this one's place, and a double click or a held key must not accept that unseen. */}
        <Tool
          className="tool-primary"
          aria-disabled={!canAccept}
          onClick={({ detail }) => canAccept && detail < 2 && onAccept()}
          onKeyDown={event => event.repeat && event.key === 'Enter' && event.preventDefault()}
        >
          {isAccepted ? 'Accepted' : 'Accept'}
        </Tool>
      </div>
      <div className="change-body" role="group" aria-label="Comparison" tabIndex={0}>
        {failure && <p role="alert">{failure}</p>}
        {comparison && mode === 'Side by side' && <SideBySide {...comparison} />}
        {comparison && mode === 'Slider' && <Slider {...comparison} />}
        {comparison && mode !== 'Slider' && (mode === 'Text' || change.status === 'fail') && (
          <TextDiff {...comparison} />
        )}
      </div>
    </div>
  )
}
