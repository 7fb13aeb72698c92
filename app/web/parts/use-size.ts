import { type RefObject, useLayoutEffect } from 'react'
import { flushSync } from 'react-dom'

export type Size = { width: number; height: number }

/** Reports an element's size before any transform, in time for the same paint. `onSize` must keep its identity. */
export function useSize(ref: RefObject<HTMLElement | null>, onSize: (size: Size) => void): void {
  useLayoutEffect(() => {
    const element = ref.current
    if (!element) return undefined
    const observer = new ResizeObserver(() =>
      flushSync(() => onSize({ width: element.offsetWidth, height: element.offsetHeight })),
    )
    observer.observe(element, { box: 'border-box' })
    return () => observer.disconnect()
  }, [ref, onSize])
}
