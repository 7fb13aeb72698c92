import { memo, type ReactNode, useState } from 'react'
import type { DebugLine, EventTrace } from '../../../engine/protocol/log.ts'
import type { LogLine } from '../../wire/messages.ts'
import { Icon } from '../parts/icon.tsx'
import { activeSession, setState, type State, useStore } from '../state/store.ts'
import { foldRepeats, type LogRow } from './fold-repeats.ts'
import { HookRuns } from './hook-runs.tsx'

const MOST_ROWS = 200

type Filtered<Line> = {
  tab: keyof State['filters']
  noun: string
  isOwn(line: LogLine): line is LogLine & Line
  /** The words that a line is found by. */
  wordsOf(line: Line): string
  Row(props: { line: Line; isRepeated?: boolean }): ReactNode
}

/** Every word must be in the line, and none that starts with `-` may be. */
function fits(text: string, filter: string): boolean {
  const words = filter
    .toLowerCase()
    .split(/\s+/)
    .filter(word => word !== '' && word !== '-')
  return words.every(word => (word.startsWith('-') ? !text.includes(word.slice(1)) : text.includes(word)))
}

function FilteredLog<Line>({ tab, noun, isOwn, wordsOf, Row }: Filtered<Line>): ReactNode {
  const log = useStore(state => state.log)
  const active = useStore(activeSession)
  const filters = useStore(state => state.filters)
  const filter = filters[tab]
  const own = log.filter(line => line.surface === active).filter(isOwn)
  const lines: LogRow[] =
    filter.trim() === ''
      ? foldRepeats(own)
      : own.flatMap(line => (fits(wordsOf(line).toLowerCase(), filter) ? { line, key: line.id } : []))
  return (
    <div className="panel-log">
      <label className="search">
        <Icon name="search" />
        <input
          type="search"
          aria-label={`Filter ${noun}`}
          placeholder={`Filter ${noun}; -word leaves out`}
          value={filter}
          onChange={({ target }) => setState({ filters: { ...filters, [tab]: target.value } })}
        />
        <span className="muted">
          {lines.length > MOST_ROWS ? `newest ${MOST_ROWS} of ${lines.length}` : `${lines.length}, newest first`}
        </span>
      </label>
      <ol className="panel-list" aria-label={noun} tabIndex={0}>
        {lines
          .slice(-MOST_ROWS)
          .toReversed()
          .map(({ line, key, isRepeated }) => (
            <Row key={key} line={line as Line} isRepeated={isRepeated} />
          ))}
      </ol>
    </div>
  )
}

const EventRow = memo(function EventRow({ line, isRepeated }: { line: EventTrace; isRepeated?: boolean }): ReactNode {
  const [isOpen, setOpen] = useState(false)
  const { event, input, result, error, origin } = line
  return (
    <li className="log-row">
      <button type="button" className="log-name" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        <Icon name="chevron" />
        {origin ? `$.${event}` : event}
        {isRepeated && <small title="Only the newest is listed. Filter to see each.">repeats</small>}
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

const eventWords = ({ event, origin, input, error, hooks }: EventTrace): string =>
  [origin ? `$.${event}` : event, JSON.stringify(input), error, ...hooks.map(({ plugin }) => plugin)].join(' ')
const debugWords = ({ level, category, text }: DebugLine): string => `${level} ${category} ${text}`

export const EventsPanel = (): ReactNode => (
  <FilteredLog<EventTrace>
    tab="events"
    noun="events"
    isOwn={line => line.type === 'event'}
    wordsOf={eventWords}
    Row={EventRow}
  />
)
export const LogPanel = (): ReactNode => (
  <FilteredLog<DebugLine>
    tab="log"
    noun="debug lines"
    isOwn={line => line.type === 'debug'}
    wordsOf={debugWords}
    Row={DebugRow}
  />
)
