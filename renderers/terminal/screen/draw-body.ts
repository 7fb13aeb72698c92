import type { Component } from '../../../engine/protocol/component.ts'
import { failedMetrics, thrownReason } from '../../../engine/protocol/draw-failure.ts'
import type { Frame, SiteFrame } from '../../../engine/protocol/frame.ts'
import { contains, type Rect } from '../../../engine/protocol/geometry.ts'
import type { SiteMetrics } from '../../../engine/protocol/metrics.ts'
import { isWithin, nodeAt } from '../../../engine/protocol/node-path.ts'
import { resolveColor } from '../color.ts'
import { type DrawOptions, hoveredScopes, measureTree, type Picture } from '../draw-tree.ts'
import { intersect } from '../layout/rects.ts'
import type { Line } from '../line.ts'
import { markdownLinkAt } from '../markdown/markdown-lines.ts'
import { glyphsLine, lineGlyphs } from '../text/glyphs.ts'
import { lineWidth } from '../text/lines.ts'
import { visibleLines } from '../text/visible-lines.ts'
import { themeColor } from '../theme.ts'
import { type Paint, paintTree } from './kept-paint.ts'
import { selectedText } from './selected-text.ts'

/** The colour that the mod asked to have under its pane's body. */
const ownFill = ({ backgroundColor }: SiteFrame, { theme }: Frame): string | undefined =>
  backgroundColor === undefined ? undefined : resolveColor(backgroundColor, theme)

export const showsDockFill = ({ seat, backgroundColor }: SiteFrame): boolean =>
  seat === 'dock' && backgroundColor !== 'transparent'

/** The row under a StatusLine, with Claude Code's own hint on it. */
const HINT_ROW_COLUMNS = 36
const UNSTRETCHED: Component[] = ['CommandOutput', 'Placed', 'PromptHint', 'SessionMode', 'BesidePrompt']

/** A StatusLine is stretched only as far as the row under it reaches. */
function leastColumnsOf({ component, tree, body }: SiteFrame, frame: Frame): number | undefined {
  if (component !== 'StatusLine') return UNSTRETCHED.includes(component) && tree?.type !== 'engine' ? 0 : undefined
  const hint = frame.sites.find(site => site.component === 'PromptHint' && site.plugins.length > 0)
  if (hint && hint.body.rows > 1) return body.columns
  const reach = hint ? hint.body.left - body.left + drawnColumns(hint, frame) : HINT_ROW_COLUMNS
  return Math.min(reach, body.columns)
}

export const drawnColumns = (site: SiteFrame, frame: Frame): number =>
  Math.max(0, ...visibleLines(siteLines(site, frame)).map(line => lineWidth(line)))

function optionsFor(site: SiteFrame, frame: Frame): DrawOptions {
  const { theme, device, window } = frame
  const { columns, rows, top: screenRow } = site.body
  const isFilled = showsDockFill(site) || ownFill(site, frame) !== undefined
  const litScopes = frame.sites.flatMap(({ id, tree, view }) =>
    id !== site.id && tree && view.hover !== undefined ? hoveredScopes(tree, view) : [],
  )
  return {
    columns,
    rows,
    terminalColumns: window.columns,
    theme,
    isFilled,
    device,
    view: site.view,
    litScopes,
    screenRow,
    leastColumns: leastColumnsOf(site, frame),
  }
}

function measureBody(site: SiteFrame, frame: Frame): SiteMetrics {
  const { tree } = site
  if (!tree) return { contentRows: 0, boxes: [] }
  const metrics = measureTree(tree, optionsFor(site, frame))
  const look = { theme: frame.theme, terminalColumns: frame.window.columns, hyperlinks: frame.device.hyperlinks }
  return {
    ...metrics,
    drawnColumns: () => drawnColumns(site, frame),
    textOf: cells => selectedText(cells, siteLines(site, frame), site, metrics),
    linkAt(path, cell) {
      const node = nodeAt(tree, path)
      const box = metrics.boxes.find(each => each.path === path)
      const isMarkdown = typeof node === 'object' && node.type === 'Markdown'
      return isMarkdown && box ? markdownLinkAt(node.props, box.columns, look, cell) : undefined
    },
  }
}

/** What the site's window shows of its tree, before the site's own fill and the selection. */
export const paintOf = (site: SiteFrame, frame: Frame): Paint | undefined =>
  site.tree && paintTree(site.tree, optionsFor(site, frame))

/** A mod's tree is painted too, so that a frame never holds one that would throw. */
export function measureTerminal(site: SiteFrame, frame: Frame): SiteMetrics {
  try {
    if (site.plugins.length > 0) paintOf(site, frame)
    return measureBody(site, frame)
  } catch (error) {
    return failedMetrics(thrownReason(error))
  }
}

/** A line on a background, which shows wherever the line has none of its own and out to the last column. */
export function onFill(line: Line, columns: number, bg: string): Line {
  const spare = columns - lineWidth(line)
  return [...line.map(run => ({ ...run, bg: run.bg ?? bg })), ...(spare > 0 ? [{ text: ' '.repeat(spare), bg }] : [])]
}

function withSelection(lines: Line[], site: SiteFrame, frame: Frame): Line[] {
  const { view, body } = site
  if (!view.selection) return lines
  const { bar, path = '' } = measureBody(site, frame).scrollBox ?? {}
  const shownBar = bar &&
    view.hover !== undefined &&
    isWithin(view.hover, path) && { ...bar, left: bar.left - 1, columns: 3 }
  const [first, last] = view.selection
  const bg = themeColor('selectionBg', frame.theme)
  return lines.map((line, row) => {
    if (row < first.row || row > last.row) return line
    const [from, to] = [row === first.row ? first.column : 0, row === last.row ? last.column : body.columns - 1]
    let column = 0
    const glyphs = lineGlyphs([...line, { text: ' '.repeat(Math.max(0, to + 1 - lineWidth(line))) }]).map(glyph => {
      const isSelected =
        column <= to && column + glyph.width > from && !(shownBar && contains(shownBar, { column, row }))
      column += glyph.width
      return isSelected ? { ...glyph, style: { ...glyph.style, bg } } : glyph
    })
    return glyphsLine(glyphs)
  })
}

export function drawBody(site: SiteFrame, frame: Frame): { lines: Line[]; pictures: Picture[] } {
  const { columns, rows } = site.body
  const paint = rows > 0 ? paintOf(site, frame) : undefined
  const { lines = Array.from({ length: rows }, (): Line => []), pictures = [] } = paint ?? {}
  const bg = ownFill(site, frame)
  const filled = bg === undefined ? lines : lines.map(line => onFill(line, columns, bg))
  return { lines: withSelection(filled, site, frame), pictures }
}

/** A body's pictures in the screen's cells. */
export function onScreen(pictures: Picture[], { left, top }: Rect, clip: Rect): Picture[] {
  const moved = (rect: Rect): Rect => ({ ...rect, left: rect.left + left, top: rect.top + top })
  return pictures.map(each => ({ ...each, rect: moved(each.rect), visible: intersect(moved(each.visible), clip) }))
}

/** A site's body, a line for each of its rows. The dock's own fill is left out, as it is in a recording. */
export const siteLines = (site: SiteFrame, frame: Frame): Line[] => drawBody(site, frame).lines
