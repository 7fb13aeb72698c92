import type { Frame, Mark, Screen, SiteFrame } from '../../../engine/protocol/frame.ts'
import type { Line, RunStyle } from '../line.ts'
import { counterText } from '../paint/scroll-marks.ts'
import { CHROME_COLORS } from '../theme.ts'
import { type Canvas, oneLine } from './canvas.ts'
import { measureTerminal, showsDockFill } from './draw-body.ts'

const markOf = ({ marks }: Screen, kind: Mark['kind']): Mark | undefined => marks.find(mark => mark.kind === kind)

export const dockFillOf = (pane: SiteFrame, { theme }: Frame): string | undefined =>
  showsDockFill(pane) ? CHROME_COLORS.dockFill[theme] : undefined

/** The frame round a pane: its fill and divider, its border or its title row, and its tabs and close mark. */
export function drawPaneFrame(canvas: Canvas, pane: SiteFrame, frame: Frame, screen: Screen): void {
  const area = screen.pane
  if (!area) return
  const { grey, accent, faint } = canvas
  const bg = dockFillOf(pane, frame)
  const { isFocused } = pane.view
  const isEdgeLit = markOf(screen, 'edge')?.isLit
  if (pane.seat === 'inline') {
    canvas.border(area, isFocused ? {} : faint)
    if (isEdgeLit) canvas.border(area, accent, { ...area, rows: 1 })
  } else if (pane.seat === 'dock') {
    canvas.grid.fill(area, bg)
    const divider = { text: '│', bg, ...(isFocused || isEdgeLit ? accent : faint) }
    for (let row = 0; row < area.rows; row++) canvas.write([divider], area.left, row)
  } else {
    const plugin = frame.tabs.find(({ isShown }) => isShown)?.plugin ?? ''
    const hint = 'esc to go back'
    const title: Line = [{ text: ` ${oneLine(plugin)}`, bold: true }, { text: ` ${oneLine(pane.title ?? '')}` }]
    canvas.fit(title, { ...area, columns: area.columns - hint.length - 4 })
    canvas.fit([{ text: hint, ...grey }], { ...area, columns: area.columns - 3 }, 0, 'right')
  }

  for (const { kind, id, rect, isLit } of screen.marks) {
    const tab = kind === 'tab' && frame.tabs.find(each => each.id === id)
    if (tab) {
      const style: RunStyle = tab.isShown ? { bold: true, inverse: true } : isLit ? { ...grey, inverse: true } : {}
      canvas.fit([{ text: ` ${oneLine(tab.title)} `, bg, ...style }], rect)
    }
    if (kind !== 'close') continue
    if (isLit) canvas.write([{ text: ' ✕ ', bg, inverse: true }], rect.left, rect.top)
    else canvas.write([{ text: '✕', bg, ...grey }], rect.left + 1, rect.top)
  }
}

/** The band's collapse mark and its counter row, or the one line that stands for it while it is collapsed. */
export function drawBandMarks(canvas: Canvas, band: SiteFrame | undefined, frame: Frame, screen: Screen): void {
  const toggle = markOf(screen, 'band-toggle')
  if (!screen.band || !toggle) return
  const style = toggle.isLit ? {} : canvas.grey
  if (!band) return canvas.fit([{ text: '▸ band hidden · click or press ctrl+x ctrl+a', ...style }], toggle.rect)
  canvas.write([{ text: '[-]', ...style, ...(toggle.isLit && { inverse: true }) }], toggle.rect.left, toggle.rect.top)
  if (screen.band.rows <= band.body.rows) return
  const below = measureTerminal(band, frame).contentRows - band.body.rows - band.view.offset
  canvas.fit([{ text: counterText(band.view.offset, below), ...canvas.grey }], screen.band, band.body.rows)
}
