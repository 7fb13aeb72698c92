import './review.css'
import { type ReactNode, useCallback, useEffect, useRef, useState } from 'react'
import type { Change, Review } from '../../wire/reports.ts'
import { Progress } from '../parts/progress.tsx'
import { Tool } from '../parts/tool.tsx'
import { ask } from '../state/connection.ts'
import { ChangeView } from './change-view.tsx'

const STATUS_WORDS: Partial<Record<Change['status'], string>> = { fail: 'changed', missing: 'new' }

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
              const status = accepted.includes(change.id) ? 'accepted' : (STATUS_WORDS[change.status] ?? change.status)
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
  const [review, setReview] = useState<Review>()
  const [failure, setFailure] = useState<string>()
  const [chosenId, setChosenId] = useState<string>()
  const [accepted, setAccepted] = useState<string[]>([])
  const fail = useCallback((error: Error) => setFailure(error.message), [])
  const compare = useCallback(() => void ask('compare', {}).then(setReview, fail), [fail])
  useEffect(() => {
    dialog.current?.showModal()
    compare()
  }, [compare])

  const changes = review?.changes ?? []
  const waiting = changes.filter(({ id, isAcceptable }) => isAcceptable && !accepted.includes(id))
  const chosen = changes.find(({ id }) => id === chosenId) ?? waiting[0] ?? changes[0]
  const accept = (some: Change[]): void => {
    const ids = some.map(({ id }) => id)
    setChosenId(some.length < waiting.length ? undefined : chosen?.id)
    ask('accept', { ids }).then(() => setAccepted(before => [...before, ...ids]), fail)
  }
  const compareAgain = (): void => {
    setReview(undefined)
    setFailure(undefined)
    setAccepted([])
    compare()
  }

  return (
    <dialog ref={dialog} className="review" aria-label="Snapshots" onClose={onClose}>
      <div className="review-bar">
        <h2>Snapshots</h2>
        <p className="muted" role="status">
          {review?.summary}
          {accepted.length > 0 && `; ${accepted.length} accepted`}
        </p>
        <Tool icon="restart" disabled={!review && !failure} onClick={compareAgain}>
          Compare again
        </Tool>
        <Tool className="tool-primary" disabled={waiting.length === 0} onClick={() => accept(waiting)}>
          Accept all{waiting.length > 0 && ` ${waiting.length}`}
        </Tool>
        <Tool icon="close" label="Close" onClick={() => dialog.current?.close()} />
      </div>
      {failure && (
        <p className="panel-empty" role="alert">
          {failure}
        </p>
      )}
      {!failure && !review && <Progress job="compare" text="Comparing each story with its baseline" />}
      {!failure && review && !chosen && <p className="panel-empty">Every story matches its baseline.</p>}
      {!failure && chosen && (
        <div className="review-body">
          <ChangeList changes={changes} chosen={chosen} accepted={accepted} onChoose={setChosenId} />
          <ChangeView change={chosen}>
            <Tool className="tool-primary" disabled={!waiting.includes(chosen)} onClick={() => accept([chosen])}>
              {accepted.includes(chosen.id) ? 'Accepted' : 'Accept'}
            </Tool>
          </ChangeView>
        </div>
      )}
    </dialog>
  )
}
