import { memo, type ReactNode, useDeferredValue, useMemo } from 'react'
import type { Cell } from '../../../engine/protocol/geometry.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import type { Moves, ScrollRecord } from '../../wire/messages.ts'
import { Segments } from '../parts/segments.tsx'
import { changeSetup } from '../state/actions.ts'
import { useStore } from '../state/store.ts'
import { useAnswer } from '../state/use-answer.ts'
import { HookRuns } from './hook-runs.tsx'

const MODELS = [
  ['native', 'native', 'As Desktop is reported to: the pane scrolls as a whole, and ui.scroll has no pointer'],
  ['pointer', 'pointer', "As the terminal does: ui.scroll is always raised, with the pointer's cell"],
] as const
const FIELDS = ['by', 'offset', 'pointer', 'bodyRows', 'contentRows', 'origin']

const formatCell = ({ column, row }: Cell): string => `column ${Math.floor(column)}, row ${Math.floor(row)}`
const formatField = (value: unknown): string =>
  value === undefined
    ? 'none'
    : typeof value === 'object' && value !== null
      ? Object.values(value).join(',')
      : String(value)

function Pointer(): ReactNode {
  const text = useStore(({ probe, frames }) => {
    const site = probe && frames[probe.surface]?.sites.find(({ id }) => id === probe.site)
    return site && `${formatCell(probe.cell)} of ${site.component}`
  })
  return <dd className={text ? undefined : 'muted'}>{text ?? 'not over a site'}</dd>
}

function Window({ surface }: { surface: Surface }): ReactNode {
  const site = useStore(({ frames, probe }) => {
    const scrolling = frames[surface]?.sites.filter(
      ({ region, tree }) => tree && (region === 'pane' || region === 'band'),
    )
    return (
      scrolling?.find(({ id }) => id === probe?.site) ??
      scrolling?.find(({ region }) => region === 'pane') ??
      scrolling?.[0]
    )
  })
  const { tree, body: { columns, rows } = {} } = site ?? {}
  // An open Select takes rows, with no new tree.
  const fields = JSON.stringify(site?.view.fields)
  const layout = useAnswer(
    'rows',
    site && { surface, site: site.id },
    useMemo(() => [tree, columns, rows, fields], [tree, columns, rows, fields]),
  )
  if (!site) return <dd className="muted">no pane or band</dd>
  const { offset } = site.view
  if (!layout)
    return (
      <dd className="muted">
        from row {offset}, counting…
        <span className="scroll-window" aria-hidden />
      </dd>
    )
  const total = Math.max(1, layout.contentRows)
  const end = Math.min(total, offset + layout.bodyRows)
  return (
    <dd>
      {layout.contentRows > layout.bodyRows
        ? `rows ${offset} to ${end - 1} of ${total}`
        : `${layout.contentRows} of ${layout.bodyRows} rows used: it fits`}
      <span className="scroll-window" aria-hidden>
        <span style={{ left: `${(100 * offset) / total}%`, width: `${(100 * (end - offset)) / total}%` }} />
      </span>
    </dd>
  )
}

const describeMoves = ({ windows, parts }: Moves): string =>
  [...windows, ...parts.map(part => `${part}, drawn anew`)].join('; ')

function Result({ traces, moved, later }: ScrollRecord): ReactNode {
  const isPaused = useStore(({ view }) => view.isPaused)
  const hooks = traces.flatMap(trace => trace.hooks)
  const denials = traces.flatMap(({ result }) => result?.deny ?? [])
  const now = describeMoves(moved)
  const isDouble = moved.windows.length > 0 && moved.parts.length > 0 && hooks.some(({ calledNext }) => calledNext)
  const nothing = isPaused && hooks.length > 0 ? 'Nothing moved, and the clock is paused' : 'Nothing moved'
  return (
    <>
      <p className="gesture-result">
        {traces.map((trace, index) => (
          <HookRuns key={index} trace={trace} />
        ))}
        {denials.length > 0 && <span data-failed>Denied: {denials.map(String).join('; ')}</span>}
        {now ? <span>Moved {now}</span> : traces.length > 0 && !later && <span>{nothing}</span>}
        {later && <span>Then a timer moved {describeMoves(later)}</span>}
      </p>
      {isDouble && (
        <p className="gesture-silence">
          The window moved and the drawing changed too. If the hook moves rows itself, calling next scrolls twice.
        </p>
      )}
    </>
  )
}

const Gesture = memo(function Gesture({ record }: { record: ScrollRecord }): ReactNode {
  const { surface, gesture, cell, traces, silence } = record
  return (
    <li className="gesture">
      <p title={cell && formatCell(cell)}>
        <b>{gesture}</b> <span className="muted">{surface}</span>
      </p>
      <div>
        {traces.map((trace, index) => (
          <p key={index} className="gesture-fields">
            <b>ui.scroll</b>
            {FIELDS.map(field => (
              <span key={field}>
                <span className="muted">{field}</span>{' '}
                {formatField((trace.input as Record<string, unknown>)[field])}{' '}
              </span>
            ))}
          </p>
        ))}
        {traces.length === 0 && (
          <p className="gesture-silence">
            {silence ? `No ui.scroll. ${silence}` : 'A hook has yet to answer ui.scroll.'}
          </p>
        )}
        <Result {...record} />
      </div>
    </li>
  )
})

export function ScrollPanel(): ReactNode {
  // A long scroll brings dozens of rows at once, and the next tick must not wait for them.
  const scrolls = useDeferredValue(useStore(state => state.scrolls))
  const surface = useStore(({ probe, active }) => probe?.surface ?? active)
  const model = useStore(({ setup, scene }) => setup.scroll ?? scene?.story.scroll ?? 'native')
  return (
    <div className="panel-split panel-scroll">
      <dl className="facts">
        <dt>Pointer</dt>
        <Pointer />
        <dt>Window</dt>
        <Window surface={surface} />
        <dt>Model</dt>
        <dd>
          <Segments label="Scroll model" value={model} options={MODELS} onChange={scroll => changeSetup({ scroll })} />
          <small className="muted">off the terminal</small>
        </dd>
      </dl>
      {scrolls.length === 0 ? (
        <p className="panel-empty">
          Turn the wheel over a pane to see each ui.scroll, the hook that answers it, and what moves.
        </p>
      ) : (
        <ol className="panel-list" aria-label="Gestures, newest first" tabIndex={0}>
          {scrolls.map(record => (
            <Gesture key={record.id} record={record} />
          ))}
        </ol>
      )}
    </div>
  )
}
