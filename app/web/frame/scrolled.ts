// A wide Box, a line of code or a long field is scrolled by the browser, and the engine never hears of it.
import type { Scrolled } from '../../wire/capture-contract.ts'

const withOwn = (element: Element): Element[] => [element, ...element.querySelectorAll('*')]

export function findScrolled(root: Element): Scrolled[] {
  return withOwn(root).flatMap(element => {
    const { scrollLeft: left, scrollTop: top } = element
    const [site, node] = left || top ? [element.closest('[data-site]'), element.closest('[data-path]')] : []
    if (!site || !node) return []
    const select = (each: Element, name: string): string => `[${name}="${CSS.escape(each.getAttribute(name) ?? '')}"]`
    const within = `${select(site, 'data-site')} ${select(node, 'data-path')}`
    return { within, index: withOwn(node).indexOf(element), left, top }
  })
}

export function restoreScrolled(root: Element, scrolled: Scrolled[] = []): void {
  for (const { within, index, left, top } of scrolled) {
    const node = root.querySelector(within)
    if (node) withOwn(node)[index]?.scrollTo(left, top)
  }
}
