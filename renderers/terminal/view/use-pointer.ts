import { type DOMAttributes, type PointerEvent, type RefObject, useEffect, useEffectEvent, useRef } from 'react'
import type { Cell } from '../../../engine/protocol/geometry.ts'
import type { Intent } from '../../../engine/protocol/intent.ts'
import { createWheelTicks, sidewaysDelta } from '../../shared/wheel-ticks.ts'

type Point = { clientX: number; clientY: number }

const areaOf = (target: EventTarget | null): HTMLElement | null =>
  target instanceof Element ? target.closest('[data-screen]') : null

/** Counts in shares of the area's box, so that it holds when the page scales the terminal. */
function locate(area: HTMLElement, { clientX, clientY }: Point): { screen: Cell; rowHeight: number } {
  const [left = 0, top = 0, columns = 1, rows = 1] = (area.dataset.screen ?? '').split(',').map(Number)
  const box = area.getBoundingClientRect()
  const column = Math.max(left + Math.floor(((clientX - box.left) / box.width) * columns), 0)
  const row = Math.max(top + Math.floor(((clientY - box.top) / box.height) * rows), 0)
  return { screen: { column, row }, rowHeight: box.height / rows }
}

/** Reports the wheel and the pointer as a terminal does: in cells, and a move only when the cell changes. */
export function usePointer(
  root: RefObject<HTMLElement | null>,
  onIntent: ((intent: Intent) => void) | undefined,
): DOMAttributes<HTMLElement> {
  const lastCell = useRef<Cell>(undefined)
  const pressedArea = useRef<HTMLElement>(null)
  const isLive = onIntent !== undefined

  const send = (action: 'down' | 'move' | 'up', area: HTMLElement, point: Point): void => {
    const { screen } = locate(area, point)
    const isSameCell = screen.column === lastCell.current?.column && screen.row === lastCell.current.row
    lastCell.current = screen
    if (action !== 'move' || !isSameCell) onIntent?.({ type: 'pointer', action, at: { screen } })
  }
  const onScroll = useEffectEvent((intent: Intent & { by: number }) => intent.by !== 0 && onIntent?.(intent))
  const onDrag = useEffectEvent((event: globalThis.PointerEvent) => {
    const area = pressedArea.current
    if (!area) return
    const isMove = event.type === 'pointermove'
    if (!isMove) pressedArea.current = null
    if (event.type !== 'pointercancel') send(isMove ? 'move' : 'up', area, event)
  })

  useEffect(() => {
    const element = root.current
    if (!element || !isLive) return
    const listening = new AbortController()
    const { signal } = listening
    const [ticks, sidewaysTicks] = [createWheelTicks(), createWheelTicks()]
    const onWheel = (event: WheelEvent): void => {
      const area = areaOf(event.target)
      // Ctrl and the wheel zoom the page, and a sideways swipe pans it.
      if (!area || event.ctrlKey) return
      const { screen, rowHeight } = locate(area, event)
      if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
        const by = sidewaysTicks(sidewaysDelta(event), rowHeight)
        onScroll({ type: 'unheard-scroll', by, at: { screen }, isSideways: true })
      } else {
        event.preventDefault()
        onScroll({ type: 'wheel', by: ticks(event, rowHeight), at: { screen } })
      }
    }
    // React's own wheel listener is passive, and could not keep the page from scrolling.
    element.addEventListener('wheel', onWheel, { passive: false, signal })
    // A drag goes on outside the terminal. Capturing the pointer would do that too, but would stop text selection.
    for (const type of ['pointermove', 'pointerup', 'pointercancel'] as const) {
      window.addEventListener(type, event => onDrag(event), { signal })
    }
    return () => listening.abort()
  }, [root, isLive])

  return {
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0) return
      pressedArea.current = areaOf(event.target)
      if (pressedArea.current) send('down', pressedArea.current, event)
    },
    onPointerMove(event: PointerEvent) {
      const area = areaOf(event.target)
      if (area && !pressedArea.current) send('move', area, event)
    },
    onPointerLeave() {
      if (pressedArea.current) return
      lastCell.current = undefined
      onIntent?.({ type: 'pointer-leave' })
    },
  }
}
