import type { SiteMetrics } from '../protocol/metrics.ts'
import { type ScrollWindow, scrollWindow } from '../sites/scroll.ts'
import { composeFrame, siteFrame } from './compose-frame.ts'
import { abandonAnswer } from './draw-faults.ts'
import type { Site } from './site.ts'
import type { Stage } from './stage.ts'

const NOTHING: SiteMetrics = { contentRows: 0, boxes: [] }

/** A site's boxes, laid out in all of its room. Measured only when something that moves a box has changed. */
export function metricsOf(stage: Stage, site: Site): Promise<SiteMetrics> {
  const { tree, request, measured } = site
  if (!tree) return Promise.resolve(NOTHING)
  const hover = stage.pointer.hoverIn(site)?.path
  const ring = stage.focus.isOn(site.id) ? site.ringControl?.path : undefined
  // Only the terminal's fields and hover styles are ours to lay out. It paints the window too, to learn if it can.
  const own = stage.isTerminal ? [stage.window.size.columns, hover, ring, site.fieldEdits, site.offset] : []
  const key = JSON.stringify([request.room, request.seat, own])
  if (measured?.tree === tree && measured.key === key) return measured.metrics
  const frame = composeFrame(stage, [site])
  frame.sites = frame.sites.map(each => ({ ...each, body: { ...each.body, ...request.room } }))
  const measure = async (): Promise<SiteMetrics> => {
    const metrics = frame.sites[0] ? await stage.options.measure(frame.sites[0], frame) : NOTHING
    if (metrics.threw === undefined || site.tree !== tree) return metrics
    abandonAnswer(stage, site, metrics.threw)
    return metricsOf(stage, site)
  }
  site.measured = { tree, key, metrics: stage.work.measure(measure()) }
  // A browser that was not there may be next time.
  site.measured.metrics.catch(() => (site.measured = undefined))
  return site.measured.metrics
}

/** How wide a terminal site's tree is when it has this many columns. */
export async function columnsWithin(stage: Stage, site: Site, columns: number): Promise<number> {
  const frame = composeFrame(stage, [site])
  const wide = { ...siteFrame(stage, site), body: { ...site.body, ...site.request.room, columns } }
  return (await stage.options.measure(wide, frame)).drawnColumns?.() ?? 0
}

export async function windowOf(stage: Stage, site: Site): Promise<ScrollWindow> {
  const { component, room, seat } = site.request
  const metrics = await metricsOf(stage, site)
  // An inline frame shrinks to its tree, and the events tell of the rows that it has then.
  const rows = stage.isTerminal && seat === 'inline' ? Math.min(room.rows, metrics.contentRows) : room.rows
  return scrollWindow(metrics, rows, stage.isTerminal && component === 'AbovePrompt' ? 1 : 0)
}
