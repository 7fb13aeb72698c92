import { type CSSProperties, memo, type ReactNode, useCallback, useRef, useState } from 'react'
import type { Frame } from '../../../engine/protocol/frame.ts'
import { EVIDENCE, MODELLED_VERSION, type Surface } from '../../../engine/protocol/surface.ts'
import { PROFILES } from '../../../renderers/dom/profiles.ts'
import { Tool } from '../parts/tool.tsx'
import { type Size, useSize } from '../parts/use-size.ts'
import { changeView } from '../state/actions.ts'
import { wantedData } from '../state/record-command.ts'
import { getState, setState, type State, useStore } from '../state/store.ts'
import type { Place } from './arrange.ts'
import { Drawing } from './drawing.tsx'
import { Outline } from './outline.tsx'
import { hasOpenSelect, rowsShown, usePaneUse } from './fold.ts'
import { isOwn } from '../frame/own-sites.ts'
import { probeAt } from './probe.ts'
import { ResizeHandles } from './resize-handles.tsx'
import { savePicture } from './save-picture.ts'

type Props = Partial<Place> & {
  surface: Surface
  scale: number
  isWindow: boolean
  /** Only this many rows of the pane are shown, the rest being empty. */
  fold?: number
  onSize(surface: Surface, size: Size): void
}

/** The room that a tile takes until its first frame has come. */
export const WAITING: Size = { width: 400, height: 560 }

/** A fault that no site shows, such as a command's hook that threw, and how the replay differed. */
function warningOf({ differences, alarms }: State, surface: Surface): string | undefined {
  const line = alarms.findLast(
    each => each.surface === surface && each.type === 'fault' && each.fault.event !== 'ui.render',
  )
  const fault = line?.type === 'fault' && line.fault.message.replace(/\.?$/, '.')
  return [fault, differences[surface]].filter(Boolean).join(' ') || undefined
}

const joinedNote = (host: Surface | undefined): string | undefined =>
  host && `Attached to ${host}'s session: one copy of the mod draws both.`

export const notesOf = (state: State, surface: Surface): string =>
  [
    warningOf(state, surface),
    joinedNote(state.frames[surface]?.attachedTo),
    wantedData(state, surface),
    ...(state.frames[surface]?.remarks ?? []),
  ]
    .filter(Boolean)
    .join(' ')

const basisOf = (surface: Surface): string =>
  surface === 'terminal'
    ? `Checked cell by cell against recordings of Claude Code ${MODELLED_VERSION}`
    : `Not checked against the real app. It stands for ${PROFILES[surface].standsFor}`

function describeSize({ surface, window, sites, paneColumns }: Frame): string {
  const pane = sites.find(({ region }) => region === 'pane')
  const band = sites.find(site => site.region === 'band' && isOwn(site))
  if (surface !== 'terminal') return `${(pane ?? band)?.body.columns ?? paneColumns} columns`
  return `${window.columns}×${window.rows}${pane ? `, pane ${pane.body.columns}` : ''}`
}

/** One surface: its name, what its frames rest on, its size and its drawing. */
export const Tile = memo(function Tile(props: Props): ReactNode {
  const { surface, scale, isWindow, onSize, left, top, width } = props
  const frame = useStore(({ frames }) => frames[surface])
  const fold = rowsShown(frame, props.fold)
  const notes = useStore(state => notesOf(state, surface))
  const isWarning = useStore(state => warningOf(state, surface) !== undefined)
  const isAlone = useStore(({ view }) => view.surface !== undefined)
  const isLost = useStore(({ link }) => link === 'lost')
  const isLive = useStore(({ link }) => link !== 'recording')
  usePaneUse(surface, frame)
  const drawing = useRef<HTMLDivElement>(null)
  const [size, setSize] = useState(WAITING)
  const onDrawn = useCallback(
    (drawn: Size) => {
      setSize(drawn)
      // An open Select lies over the other tiles, as a menu would, and moves none.
      if (!hasOpenSelect(getState().frames[surface])) onSize(surface, drawn)
    },
    [onSize, surface],
  )
  useSize(drawing, onDrawn)

  return (
    <section
      className="tile"
      aria-label={surface}
      data-surface={surface}
      data-raised={hasOpenSelect(frame)}
      style={{ left, top, width }}
    >
      <div className="tile-heading">
        <h2>{surface}</h2>
        <span className="evidence" data-evidence={EVIDENCE[surface]} title={basisOf(surface)}>
          {EVIDENCE[surface]}
        </span>
        <span className="tile-size">
          {frame && describeSize(frame)}
          {fold &&
            frame?.sites.some(({ region, body }) => region === 'pane' && body.rows > fold) &&
            `, top ${fold} rows`}
        </span>
        <span className="tile-tools">
          {isLive && <Tool icon="download" label="Save this frame as PNG" onClick={() => savePicture([surface])} />}
          <Tool
            icon={isAlone ? 'shrink' : 'expand'}
            label={isAlone ? 'Show all four' : 'Show this one large'}
            onClick={() => changeView({ surface: isAlone ? undefined : surface })}
          />
        </span>
      </div>
      <div className="tile-body" inert={isLost} style={{ width: size.width * scale, height: size.height * scale }}>
        <div className="tile-clip">
          <div
            ref={drawing}
            className="tile-drawing"
            data-folded={fold !== undefined}
            style={{ transform: scale === 1 ? undefined : `scale(${scale})`, '--fold': fold } as CSSProperties}
            onPointerMove={event => frame && setState({ probe: probeAt(frame, event) })}
            // A scroll puts another element under a resting pointer, and only the Tree tab names that.
            onPointerOver={event =>
              frame && getState().view.tab === 'tree' && setState({ probe: probeAt(frame, event) })
            }
            onPointerDownCapture={event => frame && setState({ clicked: probeAt(frame, event) })}
            onPointerLeave={() => setState({ probe: undefined })}
          >
            {frame ? <Drawing frame={frame} isWindow={isWindow} fold={fold} /> : <div className="tile-waiting" />}
          </div>
        </div>
        {frame && <Outline frame={frame} scale={scale} />}
        {frame && isLive && <ResizeHandles frame={frame} scale={scale} />}
      </div>
      {notes && (
        <p className="tile-notes" data-warning={isWarning} tabIndex={0}>
          {notes}
        </p>
      )}
    </section>
  )
})
