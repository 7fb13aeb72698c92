import { useEffect } from 'react'
import { SURFACES } from '../../../engine/protocol/surface.ts'
import { keyName } from '../../../renderers/shared/key-name.ts'
import { act } from '../state/actions.ts'
import { tileOf } from './probe.ts'

/** While nothing in the page has the focus, keys go to the surface under the pointer. Tab still walks the page. */
export function useKeysUnderPointer(): void {
  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const key = event.target === document.body && !event.ctrlKey ? keyName(event) : undefined
      const surface = SURFACES.find(each => tileOf(each)?.querySelector('.tile-drawing:hover'))
      if (key === undefined || key.endsWith('tab') || !surface) return
      event.preventDefault()
      act(surface, { type: 'key', key })
    }
    addEventListener('keydown', onKeyDown)
    return () => removeEventListener('keydown', onKeyDown)
  }, [])
}
