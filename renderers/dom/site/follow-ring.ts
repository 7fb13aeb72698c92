import type { SiteView } from '../../../engine/protocol/frame.ts'

const CONTROL = 'button, input, textarea, select'

/** The element of each surface that has the browser's focus, or had it until a redraw took the element away. */
const holders = new WeakMap<Element, Element>()

export const noteFocus = (surface: Element, element: Element): void => void holders.set(surface, element)

export function noteBlur(surface: Element, element: Element): void {
  // Some browsers raise a blur as they remove an element, while it is still connected.
  queueMicrotask(() => element.isConnected && holders.get(surface) === element && holders.delete(surface))
}

/** The focus falls to the page when its element goes, and the next key would not reach the mod. */
export function regainFocus(surface: HTMLElement): void {
  const isLost = holders.get(surface)?.isConnected === false && document.activeElement === document.body
  if (isLost) surface.focus({ preventScroll: true })
}

/**
 * Puts the browser's focus where the engine has its ring, so that a field takes the typing and a screen reader
 * follows. It never takes the focus from elsewhere on the page.
 */
export function followRing(body: HTMLElement, { isFocused, ring }: Pick<SiteView, 'isFocused' | 'ring'>): void {
  const surface = body.closest<HTMLElement>('.surface')
  if (surface) regainFocus(surface)
  const active = document.activeElement
  if (!(isFocused ? surface : body)?.contains(active)) return
  const element = isFocused && ring !== undefined ? body.querySelector(`[data-control][data-path="${ring}"]`) : null
  const control = element?.matches(CONTROL) ? element : element?.querySelector(CONTROL)
  const target = control instanceof HTMLElement ? control : body
  if (target !== active) target.focus({ preventScroll: true })
}
