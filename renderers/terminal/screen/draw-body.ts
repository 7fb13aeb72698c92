import type { Frame, SiteFrame } from '../../../engine/protocol/frame.ts'
import type { SiteMetrics } from '../../../engine/protocol/metrics.ts'
import { nodeAt } from '../../../engine/protocol/node-path.ts'
import { resolveColor } from '../color.ts'
import { type DrawOptions, drawTree, hoveredScopes, measureTree, type Picture } from '../draw-tree.ts'
import type { Line } from '../line.ts'
import { markdownLinkAt } from '../markdown/markdown-lines.ts'
import { lineWidth } from '../text/lines.ts'

/** The colour that the mod asked to have under its pane's body. */
const ownFill = ({ backgroundColor }: SiteFrame, { theme }: Frame): string | undefined =>
  backgroundColor === undefined ? undefined : resolveColor(backgroundColor, theme)

export const showsDockFill = ({ seat, backgroundColor }: SiteFrame): boolean =>
  seat === 'dock' && backgroundColor !== 'transparent'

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
  }
}

export function measureTerminal(site: SiteFrame, frame: Frame): SiteMetrics {
  const { tree } = site
  if (!tree) return { contentRows: 0, boxes: [] }
  const metrics = measureTree(tree, optionsFor(site, frame))
  const look = { theme: frame.theme, terminalColumns: frame.window.columns, hyperlinks: frame.device.hyperlinks }
  return {
    ...metrics,
    linkAt(path, cell) {
      const node = nodeAt(tree, path)
      const box = metrics.boxes.find(each => each.path === path)
      const isMarkdown = typeof node === 'object' && node.type === 'Markdown'
      return isMarkdown && box ? markdownLinkAt(node.props, box.columns, look, cell) : undefined
    },
  }
}

/** A line on a background, which shows wherever the line has none of its own and out to the last column. */
export function onFill(line: Line, columns: number, bg: string): Line {
  const spare = columns - lineWidth(line)
  return [...line.map(run => ({ ...run, bg: run.bg ?? bg })), ...(spare > 0 ? [{ text: ' '.repeat(spare), bg }] : [])]
}

export function drawBody(site: SiteFrame, frame: Frame): { lines: Line[]; pictures: Picture[] } {
  const { columns, rows } = site.body
  const blank = { lines: Array.from({ length: rows }, (): Line => []), pictures: [] }
  const { lines, pictures } = site.tree && rows > 0 ? drawTree(site.tree, optionsFor(site, frame)) : blank
  const bg = ownFill(site, frame)
  return { lines: bg === undefined ? lines : lines.map(line => onFill(line, columns, bg)), pictures }
}

/** A site's body, a line for each of its rows. The dock's own fill is left out, as it is in a recording. */
export const siteLines = (site: SiteFrame, frame: Frame): Line[] => drawBody(site, frame).lines
