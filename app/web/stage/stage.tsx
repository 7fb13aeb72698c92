import './stage.css'
import { type ReactNode, useCallback, useRef, useState } from 'react'
import { type Surface, SURFACES } from '../../../engine/protocol/surface.ts'
import { Icon } from '../parts/icon.tsx'
import { type Size, useSize } from '../parts/use-size.ts'
import { type BySurface, useStore } from '../state/store.ts'
import { arrange } from './arrange.ts'
import { foldOf } from './fold.ts'
import { showsAnything } from './own-sites.ts'
import { notesOf, Tile } from './tile.tsx'
import { TroubleCard } from './trouble-card.tsx'
import { useKeysUnderPointer } from './use-keys-under-pointer.ts'

const WAITING: Size = { width: 400, height: 560 }
const FOOT = 38
const LEGIBLE_SCALE = 0.85

/** The surfaces side by side, or one of them, as large as they fit. */
export function Stage(): ReactNode {
  const { surface: only, isWindow, isActualSize } = useStore(({ view }) => view)
  const shown: readonly Surface[] = only ? [only] : SURFACES
  const isBare = useStore(({ frames }) => !Object.values(frames).some(showsAnything))
  const noted = useStore(state => shown.filter(surface => notesOf(state, surface) !== '').join())
  const fold = useStore(foldOf)
  const advice = useStore(({ scene }) => scene?.story.advice)
  const ref = useRef<HTMLDivElement>(null)
  const [room, setRoom] = useState<Size>({ width: 0, height: 0 })
  const [sizes, setSizes] = useState<BySurface<Size>>({})
  const onSize = useCallback((surface: Surface, size: Size) => setSizes(known => ({ ...known, [surface]: size })), [])
  useSize(ref, setRoom)
  useKeysUnderPointer()

  const sizeOf = (surface: Surface): Size => sizes[surface] ?? WAITING
  const isCramped = shown.reduce((width, surface) => width + sizeOf(surface).width, 0) * LEGIBLE_SCALE > room.width
  const needs = shown.map(surface => ({ ...sizeOf(surface), foot: noted.includes(surface) ? FOOT : 0 }))
  const { places, scale, width, height } = arrange(needs, room, isActualSize)
  return (
    <div className="stage">
      {advice && isBare && (
        <p className="stage-advice">
          <Icon name="info" />
          {advice}
        </p>
      )}
      <div ref={ref} className="stage-room">
        <div className="stage-floor" style={{ width, height }}>
          {shown.map((surface, index) => (
            <Tile
              key={surface}
              surface={surface}
              {...places[index]}
              {...{ scale, onSize }}
              size={sizeOf(surface)}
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
