import './timeline.css'
import { type CSSProperties, type ReactNode, useRef, useState } from 'react'
import { Tool } from '../parts/tool.tsx'
import { changeSetup } from '../state/actions.ts'
import { send } from '../state/connection.ts'
import { activeInspection, type Inspection, useStore } from '../state/store.ts'

/** Going back starts the mod again, so a drag waits for the thumb to rest. */
const REST_MS = 50

type ScrubberProps = {
  label: string
  range: [first: number, last: number]
  value: number
  describe(value: number): string
  marks?: { at: number; text: string }[]
  onSeek(value: number): void
}

function Scrubber({ label, range: [min, max], value, describe, marks = [], onSeek }: ScrubberProps): ReactNode {
  const [held, setHeld] = useState<{ wanted: number; over: number }>()
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined)
  if (held && held.over !== value) setHeld(undefined)
  const shown = held?.wanted ?? value
  const share = (at: number): CSSProperties =>
    ({ '--share': max > min ? (at - min) / (max - min) : 1 }) as CSSProperties
  const seek = (wanted: number): void => {
    setHeld({ wanted, over: value })
    clearTimeout(timer.current)
    timer.current = setTimeout(() => onSeek(wanted), REST_MS)
  }
  return (
    <div className="scrubber">
      <span className="scrubber-track" style={share(shown)}>
        <input
          type="range"
          aria-label={label}
          aria-valuetext={describe(shown)}
          {...{ min, max }}
          value={shown}
          disabled={max === min}
          onChange={({ target }) => seek(target.valueAsNumber)}
        />
        {marks.map(({ at, text }, index) => (
          <span key={index} className="scrubber-mark" role="img" aria-label={text} title={text} style={share(at)} />
        ))}
      </span>
      <span className="scrubber-text" title={describe(shown)}>
        {describe(shown)}
      </span>
    </div>
  )
}

/** Steps through the story, and on through what the person has done since. */
export function StepTimeline(): ReactNode {
  const ofStory = useStore(({ scene }) => scene?.steps) ?? []
  const kept = useStore(({ timeline }) => timeline.kept)
  const actions = useStore(({ timeline }) => timeline.actions)
  const position = useStore(({ timeline }) => timeline.position)
  const own = Math.min(ofStory.length, kept ?? Infinity)
  const length = own + actions.length
  const describe = (at: number): string => {
    const words = at <= own ? ofStory[at - 1] : actions[at - own - 1]?.words
    return length === 0 ? 'No steps yet' : `${at}/${length} ${words ?? 'at the start'}`
  }
  return (
    <div className="timeline">
      <Tool icon="restart" label="Start the story again" onClick={() => send({ type: 'restart' })} />
      <Scrubber
        label="Step"
        range={[0, length]}
        value={Math.min(length, position ?? Infinity)}
        describe={describe}
        onSeek={wanted => send({ type: 'seek', position: wanted })}
      />
    </div>
  )
}

/** Scrubs through the conversation, with the story's steps played on top of each turn. */
export function TurnTimeline(): ReactNode {
  const scene = useStore(state => state.scene)
  const asked = useStore(({ setup }) => setup.turn)
  const inspection = useStore(activeInspection)
  // A conversation that is held at an early turn has not yet met its later divergences.
  const [whole, setWhole] = useState<Inspection>()
  if (inspection && inspection !== whole && inspection.turn >= (whole?.turn ?? 0)) setWhole(inspection)
  const turns = inspection?.turns ?? 0
  if (!scene?.hasTurns || turns < 1) return null

  const marks = (whole?.divergences ?? [])
    .filter(({ turn }) => turn <= turns)
    .slice(0, 200)
    .map(({ turn, message }) => ({ at: Math.max(1, turn), text: `Divergence in turn ${turn}: ${message}` }))
  return (
    <div className="timeline timeline-turns">
      <Scrubber
        label="Turn"
        range={[1, turns]}
        value={Math.min(asked ?? turns, turns)}
        describe={turn => `turn ${turn}/${turns}`}
        marks={marks}
        onSeek={turn => changeSetup({ turn: turn < turns ? turn : undefined })}
      />
    </div>
  )
}
