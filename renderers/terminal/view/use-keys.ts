import { type DOMAttributes, type KeyboardEvent, type RefObject, type SyntheticEvent, useRef } from 'react'
import type { Intent } from '../../../engine/protocol/intent.ts'
import { keyName } from '../../shared/key-name.ts'

/** Paste, find, reload, the address bar and zoom. */
const BROWSER_KEYS = new Set(['v', 'f', 'r', 'l', '+', '-', '=', '0'].map(key => `ctrl+${key}`))

const hasSelection = (): boolean => getSelection()?.isCollapsed === false

/** Sends keys, and whatever is pasted or composed in `field`. Tab after Escape leaves, so the keyboard is never trapped. */
export function useKeys(
  field: RefObject<HTMLTextAreaElement | null>,
  onIntent: ((intent: Intent) => void) | undefined,
): DOMAttributes<HTMLElement> {
  const lastKey = useRef<string>(undefined)

  const flush = ({ target }: SyntheticEvent): void => {
    if (!(target instanceof HTMLTextAreaElement) || target.value === '') return
    onIntent?.({ type: 'text', text: target.value })
    target.value = ''
  }

  if (!onIntent) return {}
  return {
    onKeyDown(event: KeyboardEvent) {
      const key = keyName(event.nativeEvent)
      if (key === undefined || BROWSER_KEYS.has(key) || (key === 'ctrl+c' && hasSelection())) return
      const isLeaving = lastKey.current === 'escape' && key.endsWith('tab')
      lastKey.current = key
      if (isLeaving) return
      event.preventDefault()
      event.stopPropagation()
      onIntent({ type: 'key', key })
    },
    onInput(event) {
      if (!(event.nativeEvent as InputEvent).isComposing) flush(event)
    },
    onCompositionEnd: flush,
    onClick() {
      // Moving the focus would drop the selection, and the terminal hears keys without it.
      if (!hasSelection()) field.current?.focus({ preventScroll: true })
    },
  }
}
