import type { Shot } from '../../wire/capture-contract.ts'

/** Covers whole pixels, so that no edge of what is masked shows through. React does not own these elements. */
export function coverMasks(stage: HTMLElement, masks: Shot['masks'] = {}): void {
  for (const body of stage.querySelectorAll<HTMLElement>('[data-site]')) {
    const rects = masks[body.dataset['site'] ?? ''] ?? []
    if (rects.length === 0) continue
    const site = body.getBoundingClientRect()
    const cell = cellOf(body)
    for (const { left, top, columns, rows } of rects) {
      const x = Math.floor(Math.max(site.left, site.left + left * cell.width))
      const y = Math.floor(Math.max(site.top, site.top + top * cell.height))
      const width = Math.ceil(Math.min(site.right, site.left + (left + columns) * cell.width)) - x
      const height = Math.ceil(Math.min(site.bottom, site.top + (top + rows) * cell.height)) - y
      if (width <= 0 || height <= 0) continue
      const cover = document.body.appendChild(document.createElement('div'))
      cover.className = 'shot-mask'
      cover.style.cssText = `left:${x}px;top:${y}px;width:${width}px;height:${height}px`
    }
  }
}

export function uncoverMasks(): void {
  for (const cover of document.querySelectorAll('.shot-mask')) cover.remove()
}

function cellOf(body: HTMLElement): DOMRect {
  const probe = body.appendChild(document.createElement('div'))
  probe.style.cssText = 'position:absolute;width:1ch;height:1lh'
  const cell = probe.getBoundingClientRect()
  probe.remove()
  return cell
}
