import type { Frame, SiteFrame } from '../../../engine/protocol/frame.ts'
import type { Rect } from '../../../engine/protocol/geometry.ts'
import type { Picture } from '../draw-tree.ts'
import { intersect } from '../layout/rects.ts'
import type { Line } from '../line.ts'
import { lineGlyphs } from '../text/glyphs.ts'
import { Canvas } from './canvas.ts'
import { drawBody, onFill } from './draw-body.ts'
import { drawBanner, drawPrompt, drawQuestion, drawToasts } from './prompt-area.ts'
import { dockFillOf, drawBandMarks, drawPaneFrame } from './site-frames.ts'

export { measureTerminal, siteLines } from './draw-body.ts'

/** `pictures` are placed in the screen's cells. */
export type DrawnScreen = { lines: Line[]; columns: number; rows: number; pictures: Picture[] }

const moved = (rect: Rect, { left, top }: Rect): Rect => ({ ...rect, left: rect.left + left, top: rect.top + top })

function drawSite(canvas: Canvas, site: SiteFrame, frame: Frame): Picture[] {
  const { body, region } = site
  const clip = intersect(body, (region === 'transcript' && frame.screen?.transcript) || canvas.grid.area)
  if (clip.rows <= 0 || clip.columns <= 0) return []
  const { lines, pictures } = drawBody(site, frame)
  const bg = dockFillOf(site, frame)
  lines.forEach((line, row) =>
    canvas.write(bg ? onFill(line, body.columns, bg) : line, body.left, body.top + row, clip),
  )
  return pictures.map(picture => ({
    ...picture,
    rect: moved(picture.rect, body),
    visible: intersect(moved(picture.visible, body), clip),
  }))
}

/** The underlay shows only in cells that the interface left bare, and a glyph only with a bare cell each side of it. */
function drawUnderlay(canvas: Canvas, underlay: SiteFrame, frame: Frame): void {
  const covered = canvas.grid.lines().map(line =>
    lineGlyphs(line).flatMap(({ text, width, style }) => {
      const isBare = text === ' ' && style.bg === undefined && !style.inverse
      return Array.from({ length: width }, () => !isBare)
    }),
  )
  drawBody(underlay, frame).lines.forEach((line, row) => {
    let column = 0
    for (const { text, width, style } of lineGlyphs(line)) {
      const isCovered = (from: number, to: number): boolean =>
        !!covered[row]?.slice(Math.max(0, from), to).includes(true)
      if (width > 0 && !isCovered(column - 1, column + width + 1)) canvas.grid.put(text, width, style, column, row)
      else if (style.bg && !isCovered(column, column + width))
        canvas.grid.fill({ left: column, top: row, columns: width, rows: 1 }, style.bg)
      column += width
    }
  })
}

/** The terminal's whole screen: the mods' sites in their frames, among a transcript and a prompt of our own. */
export function drawScreen(frame: Frame): DrawnScreen {
  const { screen, sites, window, question } = frame
  const canvas = new Canvas(frame)
  const inRegion = (region: SiteFrame['region']): SiteFrame | undefined => sites.find(site => site.region === region)
  const pane = inRegion('pane')
  const underlay = inRegion('backdrop')
  if (screen) {
    drawBanner(canvas, frame, screen)
    drawPrompt(canvas, frame, screen)
    if (question) drawQuestion(canvas, question, screen)
    if (pane) drawPaneFrame(canvas, pane, frame, screen)
    drawBandMarks(canvas, inRegion('band'), frame, screen)
  }
  const pictures = sites.flatMap(site => (site === underlay ? [] : drawSite(canvas, site, frame)))
  if (screen) drawToasts(canvas, frame, screen)
  if (underlay) drawUnderlay(canvas, underlay, frame)
  return { lines: canvas.grid.lines(), columns: window.columns, rows: window.rows, pictures }
}
