/** The ruler is this many cells each way, so that a browser's rounding of its size does not add up across a row. */
export const RULER_CELLS = 100

/** A cell's size on the screen, after whatever CSS transform the page puts on the frame. */
export function cellPixels(body: Element): { column: number; row: number } {
  const ruler = body.querySelector(':scope > .site-ruler > *')?.getBoundingClientRect()
  return { column: (ruler?.width ?? 0) / RULER_CELLS || 1, row: (ruler?.height ?? 0) / RULER_CELLS || 1 }
}
