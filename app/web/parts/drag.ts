import type { PointerEvent } from 'react'

/** Follows the pointer from a press until it is let go, and reports how far it has come. */
export function drag(press: PointerEvent<HTMLElement>, onMove: (across: number, down: number) => void): void {
  const { clientX, clientY, pointerId } = press
  const handle: HTMLElement = press.currentTarget
  const over = new AbortController()
  const { signal } = over
  press.preventDefault()
  handle.setPointerCapture(pointerId)
  handle.addEventListener('pointermove', move => onMove(move.clientX - clientX, move.clientY - clientY), { signal })
  handle.addEventListener('lostpointercapture', () => over.abort(), { signal })
}
