import type { Frame, SiteFrame } from '../../../engine/protocol/frame.ts'
import type { Measure } from '../../../engine/protocol/metrics.ts'
import { resolveColor } from '../color.ts'
import { type DrawOptions, drawTree, hoveredScopes, measureTree, type Picture } from '../draw-tree.ts'
import type { Line } from '../line.ts'
import { lineWidth } from '../text/lines.ts'

/** The colour that the mod asked to have under its pane's body. */
const ownFill = ({ backgroundColor }: SiteFrame, { theme }: Frame): string | undefined =>
  backgroundColor === undefined ? undefined : resolveColor(backgroundColor, theme)

export const showsDockFill = ({ seat, backgroundColor }: SiteFrame): boolean =>
  seat === 'dock' && backgroundColor !== 'transparent'

function optionsFor(site: SiteFrame, frame: Frame): DrawOptions {
  const { theme, device, window } = frame
  const { columns, rows } = site.body
  const isFilled = showsDockFill(site) || ownFill(site, frame) !== undefined
  const litScopes = frame.sites.flatMap(({ id, tree, view }) =>
    id !== site.id && tree && view.hover !== undefined ? hoveredScopes(tree, view) : [],
  )
  return { columns, rows, terminalColumns: window.columns, theme, isFilled, device, view: site.view, litScopes }
}

export const measureTerminal = ((site, frame) =>
  site.tree ? measureTree(site.tree, optionsFor(site, frame)) : { contentRows: 0, boxes: [] }) satisfies Measure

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
