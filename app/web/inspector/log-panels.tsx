import { memo, type ReactNode, useState } from 'react'
import type { DebugLine, EventTrace } from '../../../engine/protocol/log.ts'
import type { LogLine } from '../../wire/messages.ts'
import { Icon } from '../parts/icon.tsx'
import { useStore } from '../state/store.ts'
import { HookRuns } from './hook-runs.tsx'

const MOST_ROWS = 200

type Filtered<Line> = {
  noun: string
  /** The words that a line is found by, or nothing for a line of another kind. */
  wordsOf(line: LogLine): string | undefined
  Row(props: { line: Line }): ReactNode
}

/** Every word must be in the line, and none that starts with `-` may be. */
function fits(text: string, filter: string): boolean {
  const words = filter
    .toLowerCase()
    .split(/\s+/)
    .filter(word => word !== '' && word !== '-')
  return words.every(word => (word.startsWith('-') ? !text.includes(word.slice(1)) : text.includes(word)))
}

function FilteredLog<Line>({ noun, wordsOf, Row }: Filtered<Line>): ReactNode {
  const log = useStore(state => state.log)
  const active = useStore(state => state.active)
  const [filter, setFilter] = useState('')
  const lines = log.filter(line => {
    const words = line.surface === active ? wordsOf(line) : undefined
    return words !== undefined && fits(words.toLowerCase(), filter)
  })
  return (
    <div className="panel-log">
      <label className="search">
        <Icon name="search" />
        <input
          type="search"
          aria-label={`Filter ${noun}`}
          placeholder={`Filter ${noun}; -word leaves out`}
          value={filter}
          onChange={({ target }) => setFilter(target.value)}
        />
        <span className="muted">
          {lines.length > MOST_ROWS ? `newest ${MOST_ROWS} of ${lines.length}` : `${lines.length}, newest first`}
        </span>
      </label>
      <ol className="panel-list" aria-label={noun} tabIndex={0}>
        {lines
          .slice(-MOST_ROWS)
          .toReversed()
          .map(line => (
            <Row key={line.id} line={line as Line} />
          ))}
      </ol>
    </div>
  )
}

const EventRow = memo(function EventRow({ line }: { line: EventTrace }): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const { event, input, result, error, origin } = line
  return (
    <li className="log-row">
      <button type="button" className="log-name" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Icon name="chevron" />
        {origin ? `$.${event}` : event}
      </button>
      <code className="log-input muted" data-failed={error !== undefined}>
        {error ?? JSON.stringify(input)?.slice(0, 200)}
      </code>
      <span className="log-hooks">{line.hooks.length > 0 && <HookRuns trace={line} />}</span>
      {isOpen && <pre>{JSON.stringify({ input, result, error }, null, 2)}</pre>}
    </li>
  )
})

const DebugRow = memo(function DebugRow({ line: { level, category, text } }: { line: DebugLine }): ReactNode {
  return (
    <li className="debug-row" data-level={level}>
      <span className="muted">{category}</span>
      <span>{text}</span>
    </li>
  )
})

const eventWords = (line: LogLine): string | undefined =>
  line.type === 'event'
    ? [line.origin ? `$.${line.event}` : line.event, ...line.hooks.map(({ plugin }) => plugin), line.error].join(' ')
    : undefined
const debugWords = (line: LogLine): string | undefined =>
  line.type === 'debug' ? `${line.level} ${line.category} ${line.text}` : undefined

export const EventsPanel = (): ReactNode => <FilteredLog noun="events" wordsOf={eventWords} Row={EventRow} />
export const LogPanel = (): ReactNode => <FilteredLog noun="debug lines" wordsOf={debugWords} Row={DebugRow} />
