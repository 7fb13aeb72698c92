import type { ReactNode } from 'react'
import { Tool } from '../parts/tool.tsx'
import { changeView, playStep } from '../state/actions.ts'
import { send } from '../state/connection.ts'
import { activeInspection, useStore } from '../state/store.ts'

const LEAPS = [
  [1000, '+1s', 'a second'],
  [60_000, '+1m', 'a minute'],
] as const

/** The world's clock, which the mod's timers and `Date` follow. */
export function Clock(): ReactNode {
  const isEarlier = useStore(({ timeline }) => timeline.position !== undefined)
  const isPaused = useStore(({ view }) => view.isPaused) || isEarlier
  const toggle = (): void => {
    if (isEarlier) send({ type: 'resume' })
    changeView({ isPaused: !isPaused })
  }
  const time = useStore(state => new Date(activeInspection(state)?.now ?? NaN).toJSON()?.slice(0, 19))
  return (
    <div className="clock">
      <Tool
        icon={isPaused ? 'play' : 'pause'}
        label={isPaused ? 'Run the clock' : 'Pause the clock'}
        {...(isEarlier && { title: 'Run the clock from this step, and drop the later ones' })}
        onClick={toggle}
      />
      <span role="timer" aria-label="The world's clock" title={time && `${time.replace('T', ' ')} UTC`}>
        {time?.slice(11) ?? '--:--:--'}
      </span>
      {LEAPS.map(([advance, text, words]) => (
        <Tool key={advance} label={`${text}: advance the clock by ${words}`} onClick={() => void playStep({ advance })}>
          {text}
        </Tool>
      ))}
    </div>
  )
}
