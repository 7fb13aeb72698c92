import type { Frame, SiteId } from '../../../engine/protocol/frame.ts'
import type { Measure } from '../../../engine/protocol/metrics.ts'
import { pathAt, shownBox } from '../../../engine/sites/hit-test.ts'
import { type ScrollWindow, scrollWindow } from '../../../engine/sites/scroll.ts'
import type { ElementQuery, FoundElement } from '../../wire/messages.ts'

export async function rowsOf(
  frame: Frame | undefined,
  id: SiteId,
  measure: Measure,
): Promise<ScrollWindow | undefined> {
  const site = frame?.sites.find(each => each.id === id)
  return frame && site?.tree ? scrollWindow(await measure(site, frame), site.body.rows) : undefined
}

/** A cell is looked up by the hit test that clicks use. */
export async function findElement(
  frame: Frame | undefined,
  query: ElementQuery,
  measure: Measure,
): Promise<FoundElement | undefined> {
  const site = frame?.sites.find(({ id }) => id === query.site)
  if (!frame || !site?.tree) return undefined
  const { tree, sources, view } = site
  if ('path' in query && frame.surface !== 'terminal') return { path: query.path, place: sources[query.path] }
  const metrics = await measure(site, frame)
  const path = 'path' in query ? query.path : pathAt(tree, metrics, query.cell, view.offset)
  if (path === undefined) return undefined
  const box = shownBox(metrics, path, view.offset)
  return { path, box: box?.path === path ? box : undefined, place: sources[path] }
}
