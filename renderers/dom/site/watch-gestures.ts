import type { SiteId } from '../../../engine/protocol/frame.ts'
import type { Spot } from '../../../engine/protocol/intent.ts'
import type { NodePath } from '../../../engine/protocol/node-path.ts'
import type { Extent } from '../../../engine/protocol/room.ts'
import { createWheelTicks, sidewaysDelta } from '../../shared/wheel-ticks.ts'
import type { OnIntent } from '../scope.ts'
import { cellPixels } from './cell-pixels.ts'

/** How far a finger may slip and still be a tap. */
const TAP_SLOP_PIXELS = 6

export type GestureOptions = {
  site: SiteId
  send: OnIntent
  /** A pane or the band. The wheel over any other site belongs to the conversation. */
  scrolls: boolean
  /** A phone: a mouse stands for a finger there, so it drags and never hovers. */
  isTouchScreen: boolean
  /** A backdrop is stretched over its window, so its cells are shares of these and not of the font. */
  stretchedTo?: Extent
}

type SiteSpot = Extract<Spot, { site: SiteId }>
type Finger = { kind: 'finger'; at: SiteSpot; start: PointerEvent; rows: number; isOnControl: boolean; drag?: Drag }
type Hold = { kind: 'pointer' } | Finger
/** A drag keeps to the direction that it began in. A sideways one moves `box` from where it was scrolled to. */
type Drag = { box?: Element; left: number }

const closest = ({ target }: Event, selector: string): Element | null =>
  target instanceof Element ? target.closest(selector) : null

function sidewaysBoxAt({ target }: Event, body: Element): Element | undefined {
  for (let box = target as Element | null; box && box !== body; box = box.parentElement) {
    if (box.scrollWidth > box.clientWidth && /auto|scroll/.test(getComputedStyle(box).overflowX)) return box
  }
  return undefined
}

const pathOf = (element: Element | null | undefined): NodePath | undefined =>
  element?.closest('[data-path]')?.getAttribute('data-path') ?? undefined

function hasRoom(box: Element, by: number, isSideways: boolean): boolean {
  const [offset, last] = isSideways
    ? [box.scrollLeft, box.scrollWidth - box.clientWidth]
    : [box.scrollTop, box.scrollHeight - box.clientHeight]
  return by > 0 ? Math.ceil(offset) < last : offset > 0
}

/** Turns what a mouse or a finger does on a site's body into intents, until the returned function is called. */
export function watchGestures(body: HTMLElement, options: GestureOptions): () => void {
  const { site, send, scrolls, isTouchScreen, stretchedTo } = options
  const [ticks, unheardTicks] = [createWheelTicks(), createWheelTicks()]
  let hold: Hold | undefined
  let lastPlace: string | undefined
  let swallowsClick = false

  function spotOf(event: MouseEvent): SiteSpot {
    const { left, top, width, height } = body.getBoundingClientRect()
    const { column, row } = stretchedTo
      ? { column: width / stretchedTo.columns, row: height / stretchedTo.rows }
      : cellPixels(body)
    const element = closest(event, '[data-path]')
    const path = body.contains(element) ? element?.getAttribute('data-path') : undefined
    const cell = { column: (event.clientX - left) / column, row: (event.clientY - top) / row }
    return typeof path === 'string' ? { site, cell, path } : { site, cell }
  }

  const isFinger = (event: PointerEvent): boolean => isTouchScreen || event.pointerType === 'touch'

  function tellOfWheel(event: WheelEvent, isSideways: boolean, box: Element | undefined): void {
    const by = unheardTicks(isSideways ? sidewaysDelta(event) : event, cellPixels(body).row)
    const moved = box && hasRoom(box, by, isSideways) ? pathOf(box) : undefined
    if (by !== 0) send({ type: 'unheard-scroll', by, at: spotOf(event), isSideways, moved })
  }

  /** A drag that has sent no rows is told of once, as it ends. */
  function tellOfDrag({ at, start, rows }: Finger, { box, left }: Drag, end: PointerEvent): void {
    const [across, up] = [start.clientX - end.clientX, start.clientY - end.clientY]
    const isSideways = box !== undefined || Math.abs(across) > Math.abs(up)
    if (rows !== 0 || (scrolls && !isSideways)) return
    const moved = box?.scrollLeft === left ? undefined : pathOf(box)
    send({ type: 'unheard-scroll', by: Math.sign(isSideways ? across : up), at, isSideways, isDrag: true, moved })
  }

  function onWheel(event: WheelEvent): void {
    const field = closest(event, 'textarea')
    const isFieldScroll = field !== null && field.scrollHeight > field.clientHeight
    const isSideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY)
    if (event.ctrlKey) return
    if (isSideways) return tellOfWheel(event, true, sidewaysBoxAt(event, body))
    if (isFieldScroll || !scrolls) return tellOfWheel(event, false, field ?? undefined)
    event.preventDefault()
    const by = ticks(event, cellPixels(body).row)
    if (by !== 0) send({ type: 'wheel', by, at: spotOf(event) })
  }

  function onDown(event: PointerEvent): void {
    if (event.button !== 0 || hold) return
    swallowsClick = false
    const isOnControl = closest(event, '[data-control]') !== null
    if (isFinger(event) && !closest(event, '[data-client]')) {
      hold = { kind: 'finger', at: spotOf(event), start: event, rows: 0, isOnControl }
    } else if (!isOnControl) {
      hold = { kind: 'pointer' }
      send({ type: 'pointer', action: 'down', at: spotOf(event) })
    }
  }

  function onHover(event: PointerEvent): void {
    if (hold || isFinger(event)) return
    const at = spotOf(event)
    // A Client hears moves within a cell too. Elsewhere only a new element changes anything.
    const place = closest(event, '[data-client]') ? `${at.cell.column},${at.cell.row}` : `in ${at.path}`
    if (place !== lastPlace) send({ type: 'pointer', action: 'move', at })
    lastPlace = place
  }

  function onLeave(): void {
    if (hold || lastPlace === undefined) return
    lastPlace = undefined
    send({ type: 'pointer-leave' })
  }

  function onHeldMove(event: PointerEvent): void {
    if (hold?.kind === 'pointer') send({ type: 'pointer', action: 'move', at: spotOf(event) })
    if (hold?.kind !== 'finger') return
    const [across, up] = [hold.start.clientX - event.clientX, hold.start.clientY - event.clientY]
    if (!hold.drag && Math.hypot(across, up) <= TAP_SLOP_PIXELS) return
    const box = hold.drag || Math.abs(across) < Math.abs(up) ? undefined : sidewaysBoxAt(hold.start, body)
    const drag = (hold.drag ??= { box, left: box?.scrollLeft ?? 0 })
    body.style.userSelect = 'none'
    getSelection()?.removeAllRanges()
    const scale = body.getBoundingClientRect().width / body.offsetWidth
    if (drag.box) return drag.box.scrollTo(drag.left + across / scale, 0)
    const by = Math.round(up / cellPixels(body).row) - hold.rows
    if (!scrolls || by === 0) return
    hold.rows += by
    send({ type: 'wheel', by, at: hold.at, isDrag: true })
  }

  function onRelease(event: PointerEvent): void {
    const ended = hold
    hold = undefined
    if (ended?.kind === 'pointer') {
      send({ type: 'pointer', action: 'up', at: spotOf(event) })
      lastPlace = 'held'
      if (isFinger(event) || !body.contains(closest(event, '*'))) onLeave()
    } else if (ended?.drag) {
      tellOfDrag(ended, ended.drag, event)
      swallowsClick = true
      body.style.userSelect = ''
      getSelection()?.removeAllRanges()
    } else if (ended && !ended.isOnControl && event.type === 'pointerup') {
      for (const action of ['down', 'up'] as const) send({ type: 'pointer', action, at: ended.at })
      send({ type: 'pointer-leave' })
    }
  }

  /** A drag that began on a Button is no press. */
  function onClick(event: MouseEvent): void {
    if (!swallowsClick) return
    swallowsClick = false
    event.preventDefault()
    event.stopPropagation()
  }

  const watching = new AbortController()
  const { signal } = watching
  body.addEventListener('wheel', onWheel, { signal, passive: false })
  body.addEventListener('pointerdown', onDown, { signal })
  body.addEventListener('pointermove', onHover, { signal })
  // Raised with no move when a redraw or a scroll puts another element under a resting pointer.
  body.addEventListener('pointerover', onHover, { signal })
  body.addEventListener('pointerleave', onLeave, { signal })
  body.addEventListener('click', onClick, { signal, capture: true })
  // A drag goes on past the body's edges.
  window.addEventListener('pointermove', onHeldMove, { signal })
  window.addEventListener('pointerup', onRelease, { signal })
  window.addEventListener('pointercancel', onRelease, { signal })
  return () => watching.abort()
}
