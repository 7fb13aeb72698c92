import './review.css'
import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react'
import type { Change, Review } from '../../wire/reports.ts'
import { Outdated } from '../parts/outdated.tsx'
import { Progress } from '../parts/progress.tsx'
import { Tool } from '../parts/tool.tsx'
import { ask } from '../state/connection.ts'
import { getState, useStore } from '../state/store.ts'
import { ChangeView } from './change-view.tsx'

const wordFor = ({ status, isAcceptable }: Change): string =>
  isAcceptable ? (status === 'missing' ? 'new' : 'changed') : status === 'obsolete' ? status : 'error'

const variantOf = ({ surface, theme, step }: Change): string =>
  [surface, theme === 'light' && theme, step].filter(Boolean).join(', ')

type ListProps = { changes: Change[]; chosen: Change; accepted: string[]; onChoose(id: string): void }

function ChangeList({ changes, chosen, accepted, onChoose }: ListProps): ReactNode {
  return (
    <ul className="stories-list" aria-label="Changes">
      {[...new Set(changes.map(({ story }) => story))].map(story => (
        <li key={story}>
          <h3>{story ?? 'The mod'}</h3>
          {changes
            .filter(change => change.story === story)
            .map(change => {
              const status = accepted.includes(change.id) ? 'accepted' : wordFor(change)
              return (
                <button
                  key={change.id}
                  type="button"
                  aria-current={change === chosen || undefined}
                  onClick={() => onChoose(change.id)}
                >
                  <span>{variantOf(change) || change.mod}</span>
                  <small data-status={status}>{status}</small>
                </button>
              )
            })}
        </li>
      ))}
    </ul>
  )
}

/** Compares the mod's stories with their baselines, and makes the changes that are accepted the new ones. */
export function ReviewDialog({ onClose }: { onClose(): void }): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null)
  const [review, setReview] = useState<Review & { edition: number }>()
  const [failure, setFailure] = useState<string>()
  const [chosenId, setChosenId] = useState<string>()
  const [accepted, setAccepted] = useState<string[]>([])
  const fail = useCallback((error: Error) => setFailure(error.message), [])
  const compare = useCallback(() => {
    const { edition } = getState()
    ask('compare', {}).then(compared => setReview({ ...compared, edition }), fail)
  }, [fail])
  const isOutdated = useStore(({ edition }) => review !== undefined && review.edition !== edition)
  useEffect(() => {
    dialog.current?.showModal()
    compare()
  }, [compare])

  const changes = review?.changes ?? []
  const waiting = changes.filter(({ id, isAcceptable }) => isAcceptable && !accepted.includes(id))
  const chosen = changes.find(({ id }) => id === chosenId) ?? waiting[0] ?? changes[0]
  const accept = (some: Change[]): void => {
    const ids = some.map(({ id }) => id)
    const goOn = (): void => {
      setAccepted(before => [...new Set([...before, ...ids])])
      setChosenId(some.length < waiting.length ? undefined : chosen?.id)
    }
    if (review) ask('accept', { review: review.id, ids }).then(goOn, fail)
  }
  const compareAgain = (): void => {
    setReview(undefined)
    setFailure(undefined)
    setAccepted([])
    setChosenId(undefined)
    compare()
  }

  return (
    <dialog ref={dialog} className="modal review" aria-label="Snapshots" onClose={onClose}>
      <div className="review-bar">
        <h2>Snapshots</h2>
        <p className="muted" role="status">
          {review?.summary}
          {accepted.length > 0 && `; ${accepted.length} accepted`}
        </p>
        <Tool icon="restart" disabled={!review && !failure} onClick={compareAgain}>
          Compare again
        </Tool>
        <Tool className="tool-primary" disabled={waiting.length === 0 || isOutdated} onClick={() => accept(waiting)}>
          Accept all{waiting.length > 0 && ` ${waiting.length}`}
        </Tool>
        <Tool icon="close" label="Close" onClick={() => dialog.current?.close()} />
      </div>
      <div>{isOutdated && <Outdated what="comparison" />}</div>
      {failure && (
        <p className="panel-empty" role="alert">
          {failure}
        </p>
      )}
      {!failure && !review && <Progress job="compare" text="Comparing each story with its baseline" />}
      {!failure && review && !chosen && !isOutdated && <p className="panel-empty">Every story matches its baseline.</p>}
      {!failure && review && chosen && (
        <div className="review-body">
          <ChangeList changes={changes} chosen={chosen} accepted={accepted} onChoose={setChosenId} />
          <ChangeView
            review={review.id}
            change={chosen}
            isAccepted={accepted.includes(chosen.id)}
            onAccept={isOutdated ? undefined : () => accept([chosen])}
          />
        </div>
      )}
    </dialog>
  )
}
