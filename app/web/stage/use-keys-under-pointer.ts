import { useEffect } from 'react'
import { SURFACES } from '../../../engine/protocol/surface.ts'
import { keyName } from '../../../renderers/shared/key-name.ts'
import { act } from '../state/actions.ts'
import { tileOf } from './probe.ts'

const KEEPS_KEYS = '.tile-drawing *, input:not([type="radio"], [type="checkbox"], [type="range"])'

/**
 * Keys go to the surface under the pointer while nothing in the page has the focus, or only a button or a switch that a
 * click has left it on. Tab still walks the page.
 */
export function useKeysUnderPointer(): void {
  useEffect(() => {
    let clicked: Element | null = null
    const onClick = ({ detail }: MouseEvent): void => {
      if (detail > 0) clicked = document.activeElement?.matches(KEEPS_KEYS) ? null : document.activeElement
    }
    const onKeyDown = (event: KeyboardEvent): void => {
      const isFree = event.target === document.body || event.target === clicked
      const key = isFree && !event.ctrlKey ? keyName(event) : undefined
      const surface = SURFACES.find(each => tileOf(each)?.querySelector('.tile-drawing:hover'))
      if (key === undefined || key.endsWith('tab') || !surface) return
      event.preventDefault()
      event.stopPropagation()
      act(surface, { type: 'key', key })
    }
    const ending = new AbortController()
    addEventListener('click', onClick, { signal: ending.signal })
    addEventListener('keydown', onKeyDown, { signal: ending.signal, capture: true })
    return () => ending.abort()
  }, [])
}
