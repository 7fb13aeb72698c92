import type { KeyboardEvent, PointerEvent, ReactNode } from 'react'
import type { Frame } from '../../../engine/protocol/frame.ts'
import { pixelsPerColumn } from '../../../renderers/dom/profiles.ts'
import { CELL_HEIGHT, CELL_WIDTH } from '../../../renderers/terminal/vector/cell.ts'
import { drag } from '../parts/drag.ts'
import { resize } from '../state/actions.ts'
import { clampSize, SIZE_LIMITS, type SizeName } from '../state/address.ts'
import { getState } from '../state/store.ts'

const LABELS: Record<SizeName, string> = { columns: 'Window columns', rows: 'Window rows', paneColumns: 'Pane columns' }
const KEY_STEPS: Record<string, number | undefined> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }

function Handle({ name, value, pixels }: { name: SizeName; value: number; pixels: number }): ReactNode {
  const set = (wanted: number): void => {
    const size = clampSize(name, wanted)
    if (size !== getState().setup[name]) resize({ [name]: size })
  }
  const onPointerDown = (press: PointerEvent<HTMLElement>): void =>
    drag(press, (across, down) => set(value + (name === 'rows' ? down : across) / pixels))
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = KEY_STEPS[event.key]
    if (step === undefined) return
    event.preventDefault()
    set((getState().setup[name] ?? value) + step * (event.shiftKey ? 10 : 1))
  }
  return (
    <div
      className="tile-handle"
      role="separator"
      tabIndex={0}
      title={`Drag to change the ${LABELS[name].toLowerCase()}`}
      aria-label={LABELS[name]}
      aria-orientation={name === 'rows' ? 'horizontal' : 'vertical'}
      aria-valuenow={value}
      aria-valuemin={SIZE_LIMITS[name][0]}
      aria-valuemax={SIZE_LIMITS[name][1]}
      {...{ onPointerDown, onKeyDown }}
    />
  )
}

/** Desktop and VS Code give every site but a docked or full pane a width of their own. */
const followsPaneColumns = ({ surface, sites }: Frame): boolean =>
  surface === 'mobile' || sites.some(({ region, seat }) => region === 'pane' && seat !== 'widget')

/** The terminal's edges size its window. The other surfaces' edges size the pane, which they share. */
export function ResizeHandles({ frame, scale }: { frame: Frame; scale: number }): ReactNode {
  const { surface, window, paneColumns } = frame
  if (surface !== 'terminal') {
    const pixels = pixelsPerColumn(surface) * scale
    return followsPaneColumns(frame) && <Handle name="paneColumns" value={paneColumns} pixels={pixels} />
  }
  return (
    <>
      <Handle name="columns" value={window.columns} pixels={CELL_WIDTH * scale} />
      <Handle name="rows" value={window.rows} pixels={CELL_HEIGHT * scale} />
    </>
  )
}
