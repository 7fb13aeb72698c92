import type { Frame, SiteFrame } from '../../../engine/protocol/frame.ts'
import type { Rect } from '../../../engine/protocol/geometry.ts'
import type { Picture } from '../draw-tree.ts'
import { intersect, overlaps } from '../layout/rects.ts'
import type { Line } from '../line.ts'
import { Canvas } from './canvas.ts'
import { drawMenu } from './draft.ts'
import { drawBody, onFill, onScreen } from './draw-body.ts'
import { drawBesidePrompt, drawUnderlay } from './layers.ts'
import { drawBanner, drawPrompt, drawQuestion, drawToasts, type ToastBox } from './prompt-area.ts'
import { dockFillOf, drawBandMarks, drawPaneFrame } from './site-frames.ts'

export { measureTerminal, siteLines } from './draw-body.ts'

/** `pictures` are placed in the screen's cells. */
export type DrawnScreen = { lines: Line[]; columns: number; rows: number; pictures: Picture[]; toasts?: ToastBox[] }

function drawSite(canvas: Canvas, site: SiteFrame, frame: Frame): Picture[] {
  const { body, region } = site
  const clip = intersect(body, (region === 'transcript' && frame.screen?.transcript) || canvas.grid.area)
  if (clip.rows <= 0 || clip.columns <= 0) return []
  const { lines, pictures } = drawBody(site, frame)
  const bg = dockFillOf(site, frame)
  lines.forEach((line, row) =>
    canvas.write(bg ? onFill(line, body.columns, bg) : line, body.left, body.top + row, clip),
  )
  return onScreen(pictures, body, clip)
}

/**
 * The terminal's whole screen: the mods' sites in their frames, among a transcript and a prompt of our own. With
 * `crops`, a site that lies outside them all is left blank.
 */
export function drawScreen(frame: Frame, crops?: readonly Rect[]): DrawnScreen {
  const { screen, sites, window, question } = frame
  const canvas = new Canvas(frame)
  const inRegion = (region: SiteFrame['region']): SiteFrame | undefined => sites.find(site => site.region === region)
  const pane = inRegion('pane')
  const underlay = inRegion('backdrop')
  const beside = inRegion('beside-prompt')
  const isSeen = (area?: Rect): boolean => !crops?.length || crops.some(crop => area && overlaps(area, crop))
  if (screen) {
    if (isSeen(screen.banner)) drawBanner(canvas, frame, screen)
    drawPrompt(canvas, frame, screen)
    if (question) drawQuestion(canvas, question, screen)
    if (pane) drawPaneFrame(canvas, pane, frame, screen)
    drawBandMarks(canvas, inRegion('band'), frame, screen)
  }
  const seen = sites.filter(({ body }) => isSeen(body))
  const pictures = seen.flatMap(site => (site === underlay || site === beside ? [] : drawSite(canvas, site, frame)))
  if (screen && beside) pictures.push(...drawBesidePrompt(canvas, beside, frame, screen))
  const toasts = screen ? drawToasts(canvas, frame, screen) : []
  if (screen) drawMenu(canvas, frame, screen)
  if (underlay) drawUnderlay(canvas, underlay, frame)
  return { lines: canvas.grid.lines(), columns: window.columns, rows: window.rows, pictures, toasts }
}
