import { flushSync } from 'react-dom'
import { createRoot, type Root } from 'react-dom/client'
import { failedMetrics, thrownReason } from '../../engine/protocol/draw-failure.ts'
import type { Frame, SiteFrame } from '../../engine/protocol/frame.ts'
import type { SiteMetrics } from '../../engine/protocol/metrics.ts'
import { contentRows } from './site/content-rows.ts'
import { findDrawFailure } from './site/draw-guard.tsx'
import { elementBoxes } from './site/element-boxes.ts'
import { SiteView } from './site-view.tsx'

let bench: { element: HTMLElement; root: Root } | undefined

function openBench(): NonNullable<typeof bench> {
  const element = document.body.appendChild(document.createElement('div'))
  element.inert = true
  element.style.cssText = 'position:fixed;left:0;top:0;width:0;height:0;overflow:clip;visibility:hidden'
  return { element, root: createRoot(element) }
}

/**
 * Lays a site out off screen, unscrolled, and reports its boxes in cells. Await `loadFonts()` once beforehand, and do
 * not call it while React is rendering.
 */
export function measureSite(site: SiteFrame, frame: Frame): SiteMetrics {
  const { element, root } = (bench ??= openBench())
  const unscrolled = { ...site, view: { ...site.view, offset: 0 } }
  try {
    flushSync(() => root.render(<SiteView site={unscrolled} frame={frame} isMeasuring />))
    const failure = findDrawFailure(element)
    if (failure) return failedMetrics(failure.reason)
    const body = element.querySelector('[data-site]')
    return body ? { contentRows: contentRows(body), boxes: elementBoxes(body) } : { contentRows: 0, boxes: [] }
  } catch (error) {
    return failedMetrics(thrownReason(error))
  } finally {
    flushSync(() => root.render(null))
  }
}
