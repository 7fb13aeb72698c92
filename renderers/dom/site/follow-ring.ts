import type { SiteView } from '../../../engine/protocol/frame.ts'

const CONTROL = 'button, input, textarea, select'

/**
 * Puts the browser's focus where the engine has its ring, so that a field takes the typing and a screen reader
 * follows. It never takes the focus from elsewhere on the page.
 */
export function followRing(body: HTMLElement, { isFocused, ring }: Pick<SiteView, 'isFocused' | 'ring'>): void {
  const active = document.activeElement
  const reach = isFocused ? body.closest('.surface') : body
  if (!reach?.contains(active)) return
  const element = isFocused && ring !== undefined ? body.querySelector(`[data-control][data-path="${ring}"]`) : null
  const control = element?.matches(CONTROL) ? element : element?.querySelector(CONTROL)
  const target = control instanceof HTMLElement ? control : body
  if (target !== active) target.focus({ preventScroll: true })
}
