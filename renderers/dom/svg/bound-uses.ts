/** Far past any real drawing, and still drawn in a moment. */
const MOST_COPIES = 50_000

/** A few lines of `<use>` that copy one another can stand for billions of elements, and hang the page. Those go. */
export function boundUses(svg: SVGSVGElement): void {
  const uses = Array.from(svg.querySelectorAll('use'))
  const sizes = new Map<Element, number>()

  const sizeOf = (element: Element | null, depth: number): number => {
    if (!element) return 0
    if (depth > 1000) return Infinity
    let size = sizes.get(element)
    if (size === undefined) {
      // A browser draws nothing for a loop.
      sizes.set(element, 0)
      const copied = element instanceof SVGUseElement ? svg.getElementById(element.href.baseVal.slice(1)) : null
      size = [copied, ...element.children].reduce((sum, part) => sum + sizeOf(part, depth + 1), 1)
      sizes.set(element, size)
    }
    return size
  }
  if (uses.length > 0 && sizeOf(svg, 0) > MOST_COPIES) for (const use of uses) use.remove()
}
