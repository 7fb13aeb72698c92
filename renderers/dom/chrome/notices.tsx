import type { ReactNode } from 'react'
import { tickedAnswer } from '../../../engine/protocol/ticked-answer.ts'
import { classNames } from '../class-names.ts'
import { useStage } from '../stage.ts'
import { Icon } from './icon.tsx'

/** Desktop cuts a toast here. */
const TOAST_CHARACTERS = 240
const SHOWN_TOASTS = 3

export function Toasts(): ReactNode {
  const { frame, surface, send } = useStage()
  const cut = (text: string): string =>
    surface === 'desktop' && text.length > TOAST_CHARACTERS ? `${text.slice(0, TOAST_CHARACTERS - 1)}…` : text
  return (
    <div role="status" className="host-toasts">
      {frame.toasts.slice(-SHOWN_TOASTS).map(({ plugin, text }, index) => (
        <p key={index} className="host-toast" onClick={() => send({ type: 'dismiss-toast', plugin, text })}>
          <span className="host-caption">{plugin}</span>
          {cut(text)}
        </p>
      ))}
    </div>
  )
}

export function StatusLines(): ReactNode {
  return useStage().frame.status.map(({ text }, index) => (
    <p key={index} className="host-status">
      {text}
    </p>
  ))
}

/** What is left of a collapsed band: the way to bring it back. */
export function CollapsedBand(): ReactNode {
  const { frame, send } = useStage()
  if (!frame.isBandCollapsed) return null
  return (
    <button type="button" className="site-quiet-line" onClick={() => send({ type: 'toggle-band' })}>
      <span>Show the band</span>
      <Icon name="right" />
    </button>
  )
}

/** A mod's `$.ui.ask`. */
export function QuestionCard(): ReactNode {
  const { frame, send } = useStage()
  if (!frame.question) return null
  const { plugin, text, options, highlighted, ticked } = frame.question
  const answer = tickedAnswer(frame.question)
  return (
    <div role="group" aria-label={`Question from ${plugin}`} className="host-card host-dialog host-question">
      <p className="host-caption">{plugin}</p>
      <p>{text}</p>
      <div>
        {options.map((option, index) => (
          <button
            key={index}
            type="button"
            className={classNames('host-answer', index === highlighted && 'has-ring')}
            aria-pressed={ticked?.includes(option)}
            onClick={() => send(ticked ? { type: 'tick', option } : { type: 'answer', text: option })}
          >
            {ticked && <span aria-hidden>{ticked.includes(option) ? '☑ ' : '☐ '}</span>}
            {option}
          </button>
        ))}
        {ticked && (
          <button
            type="button"
            className={classNames('host-answer', highlighted === options.length && 'has-ring')}
            disabled={answer === ''}
            onClick={() => send({ type: 'answer', text: answer })}
          >
            Submit
          </button>
        )}
      </div>
    </div>
  )
}
