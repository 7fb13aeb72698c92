import './stage.css'
import { type PointerEvent, type ReactNode, useCallback, useLayoutEffect, useRef, useState } from 'react'
import { type Surface, SURFACES } from '../../../engine/protocol/surface.ts'
import { Icon } from '../parts/icon.tsx'
import { type Size, useSize } from '../parts/use-size.ts'
import { type BySurface, type State, useStore } from '../state/store.ts'
import { arrange, MARGIN, type Plan } from './arrange.ts'
import { foldOf } from './fold.ts'
import { isInMenu, isOwn, showsAnything } from '../frame/own-sites.ts'
import { notesOf, Tile, WAITING } from './tile.tsx'
import { TroubleCard } from './trouble-card.tsx'
import { useKeysUnderPointer } from './use-keys-under-pointer.ts'

/** The room for a tile's notes. Under an empty one they say why it is, and are shown at length. */
const FOOT = { usual: 38, empty: 113 }
const LEGIBLE_SCALE = 0.85

/** Which kinds of site each surface shows. When that changes, the tiles are laid out afresh. */
const shapeOf = ({ frames }: State): string =>
  SURFACES.map(surface => {
    const frame = frames[surface]
    const own = frame?.sites.filter(site => isOwn(site) && !isInMenu(site, frame)) ?? []
    return [...new Set(own.map(({ region, seat }) => seat ?? region))]
  }).join(';')

/** The surfaces side by side, as large as they fit, or one of them. `onWidth` hears how wide a stage that one needs. */
export function Stage({ onWidth }: { onWidth(width: number | undefined): void }): ReactNode {
  const { surface: only, isWindow, isActualSize } = useStore(({ view }) => view)
  const shown: readonly Surface[] = only ? [only] : SURFACES
  const isBare = useStore(({ frames }) => !Object.values(frames).some(showsAnything))
  const noted = useStore(state => shown.filter(surface => notesOf(state, surface) !== '').join())
  const empty = useStore(({ frames }) => shown.filter(each => frames[each] && !showsAnything(frames[each])).join())
  const fold = useStore(foldOf)
  const shape = useStore(shapeOf)
  const setup = useStore(state => state.setup)
  const advice = useStore(({ scene }) => scene?.story.advice)
  const isLost = useStore(({ link }) => link === 'lost')
  const ref = useRef<HTMLDivElement>(null)
  const [room, setRoom] = useState<Size>({ width: 0, height: 0 })
  const [sizes, setSizes] = useState<BySurface<Size>>({})
  const [held, setHeld] = useState<{ key: string; plan: Plan }>()
  const onSize = useCallback((surface: Surface, size: Size) => setSizes(known => ({ ...known, [surface]: size })), [])
  useSize(ref, setRoom)
  useKeysUnderPointer()

  const sizeOf = (surface: Surface): Size => sizes[surface] ?? WAITING
  const footOf = (surface: Surface): number =>
    empty.includes(surface) && !isWindow && !isBare ? FOOT.empty : FOOT.usual
  const needs = shown.map(surface => ({ ...sizeOf(surface), foot: noted.includes(surface) ? footOf(surface) : 0 }))
  const drawnWidth = needs.reduce((sum, need) => sum + need.width, 0)
  const isCramped = drawnWidth * LEGIBLE_SCALE > room.width
  const isAlone = only !== undefined && !isWindow && !isBare
  useLayoutEffect(() => onWidth(isAlone ? drawnWidth + 2 * MARGIN : undefined), [onWidth, isAlone, drawnWidth])

  // A drawing that only grows or shrinks in height does not move away from the pointer that is working it.
  const key = JSON.stringify([room, only, isWindow, isActualSize, fold, shape, setup, drawnWidth])
  const kept = held?.key === key ? held.plan : undefined
  const { places, plan, width, height } = arrange(needs, room, isActualSize || isAlone, kept)
  const hold = ({ target }: PointerEvent): void => {
    if (!kept && (target as Element).closest('.tile-drawing')) setHeld({ key, plan })
  }

  return (
    <div className="stage">
      {advice && isBare && (
        <p className="stage-advice">
          <Icon name="info" />
          {advice}
        </p>
      )}
      <div ref={ref} className="stage-room" onPointerMove={hold} onPointerLeave={() => setHeld(undefined)}>
        <div className="stage-tiles" style={{ width, height }} data-lost={isLost}>
          {shown.map((surface, index) => (
            <Tile
              key={surface}
              surface={surface}
              {...places[index]}
              scale={plan.scale}
              onSize={onSize}
              isWindow={isWindow || isBare}
              fold={isCramped && !only && !isWindow && !isActualSize ? fold : undefined}
            />
          ))}
        </div>
      </div>
      <TroubleCard />
    </div>
  )
}
