import { useLayoutEffect } from 'react'
import type { Frame, SiteFrame } from '../../../engine/protocol/frame.ts'
import type { Surface } from '../../../engine/protocol/surface.ts'
import { contentRows } from '../../../renderers/dom/site/content-rows.ts'
import { siteLines } from '../../../renderers/terminal/screen/draw-screen.ts'
import { visibleLines } from '../../../renderers/terminal/text/visible-lines.ts'
import { getState, setState, type State } from '../state/store.ts'
import { bodyOf } from './probe.ts'

/** Past this, four panes fit no larger in two rows than whole ones do in one. */
const MOST_ROWS = 12
/** The fold moves by this many rows, so that a line more seldom moves the frames under the pointer. */
const STRIDE = 4

/** How many rows of each pane to show when all four are mostly empty. Leaving the rest out lets them be drawn larger. */
export function foldOf({ paneUse }: State): number | undefined {
  const used = Math.max(0, ...Object.values(paneUse).map(({ rows }) => rows))
  return used === 0 || used >= MOST_ROWS ? undefined : STRIDE * Math.ceil((used + 1) / STRIDE)
}

/** The terminal makes room for a Select's options, where the other surfaces float them. */
export const hasOpenSelect = (frame: Frame | undefined): boolean =>
  frame?.surface === 'terminal' &&
  frame.sites.some(({ view }) => Object.values(view.fields).some(field => field.type === 'Select' && field.isOpen))

/** The rows to show of one frame's pane: more than the fold while a Select's options lie past it. */
export function rowsShown(frame: Frame | undefined, fold: number | undefined): number | undefined {
  const pane = frame?.sites.find(({ region }) => region === 'pane')
  return fold && frame && pane && hasOpenSelect(frame) ? Math.max(fold, usedRows(pane, frame)) : fold
}

function usedRows(pane: SiteFrame, frame: Frame): number {
  if (pane.fault) return MOST_ROWS - 1
  if (pane.view.offset > 0) return MOST_ROWS
  if (frame.surface === 'terminal') return visibleLines(siteLines(pane, frame)).length
  const body = bodyOf(frame.surface, pane.id)
  return body ? contentRows(body) : 0
}

/** Keeps the most rows that a surface's pane has used in this story. It never shrinks, so the stage stays still. */
export function usePaneUse(surface: Surface, frame: Frame | undefined): void {
  useLayoutEffect(() => {
    const { paneUse, scene } = getState()
    const story = `${scene?.root} ${scene?.story.name}`
    const before = paneUse[surface]?.story === story ? paneUse[surface].rows : undefined
    if (!frame || hasOpenSelect(frame) || (before ?? 0) >= MOST_ROWS) return
    const pane = frame.sites.find(({ region }) => region === 'pane')
    const rows = Math.max(before ?? 0, pane ? usedRows(pane, frame) : 0)
    if (rows !== before) setState({ paneUse: { ...paneUse, [surface]: { story, rows } } })
  }, [surface, frame])
}
