import type { Frame, SiteFrame } from '../../engine/protocol/frame.ts'
import { contains, type Rect } from '../../engine/protocol/geometry.ts'
import type { Measure } from '../../engine/protocol/metrics.ts'
import type { NodePath } from '../../engine/protocol/node-path.ts'
import type { Mask } from '../../engine/protocol/story.ts'
import type { Line } from '../../renderers/terminal/line.ts'
import { glyphsLine, lineGlyphs } from '../../renderers/terminal/text/glyphs.ts'
import { pathOf, shownAt } from '../headless/element-cells.ts'

/** What a story's masks hide in one site: cells of its body for the picture, and elements for the outline. `used` hid something. */
export type Cover = { rects: Rect[]; paths: Set<NodePath>; used: Set<Mask> }

const COVERED = { text: '▒', style: { fg: '#ff00ff' } }

const encloses = (outer: Rect, inner: Rect): boolean =>
  contains(outer, { column: inner.left, row: inner.top }) &&
  inner.left + inner.columns <= outer.left + outer.columns &&
  inner.top + inner.rows <= outer.top + outer.rows

const overlaps = (a: Rect, b: Rect): boolean =>
  Math.max(a.left, b.left) < Math.min(a.left + a.columns, b.left + b.columns) &&
  Math.max(a.top, b.top) < Math.min(a.top + a.rows, b.top + b.rows)

/** The mask that hides a line which the mod said. */
export const maskOfLine = (masks: Mask[], line: string): Mask | undefined =>
  masks.find(mask => 'text' in mask && line.includes(mask.text))

export async function coverOf(site: SiteFrame, frame: Frame, masks: Mask[], measure: Measure): Promise<Cover> {
  const areas = masks.filter(mask => 'left' in mask)
  const cover: Cover = { rects: [...areas], paths: new Set(), used: new Set() }
  if (!site.tree || masks.length === 0) return cover
  for (const mask of masks) {
    const path = 'left' in mask ? undefined : pathOf(site.tree, mask)
    if (path === undefined) continue
    cover.paths.add(path)
    cover.used.add(mask)
  }
  const metrics = await measure(site, frame)
  for (const box of metrics.boxes) {
    const rect = shownAt(box, metrics, site.view.offset)
    for (const area of areas) if (overlaps(area, rect)) cover.used.add(area)
    if (cover.paths.has(box.path)) cover.rects.push(rect)
    else if (areas.some(area => encloses(area, rect))) cover.paths.add(box.path)
  }
  return cover
}

export function coverLines(lines: Line[], rects: Rect[], body: Rect): Line[] {
  if (rects.length === 0) return lines
  return Array.from({ length: body.rows }, (_, row) => {
    const isCovered = (column: number): boolean => rects.some(rect => contains(rect, { column, row }))
    const glyphs = lineGlyphs(lines[row] ?? [])
    const cells: Parameters<typeof glyphsLine>[0][] = []
    for (let column = 0, index = 0; column < body.columns; index++) {
      const glyph = glyphs[index] ?? { text: ' ', width: 1, style: {} }
      const hidden = isCovered(column) || isCovered(column + glyph.width - 1)
      cells.push(hidden ? Array.from({ length: glyph.width }, () => COVERED) : [glyph])
      column += glyph.width
    }
    return glyphsLine(cells.flatMap(cell => [...cell]))
  })
}
