import type { Frame, SiteFrame } from '../../../engine/protocol/frame.ts'
import { contains, type Rect } from '../../../engine/protocol/geometry.ts'
import type { Line } from '../../../renderers/terminal/line.ts'
import { drawScreen, siteLines } from '../../../renderers/terminal/screen/draw-screen.ts'
import { visibleLines } from '../../../renderers/terminal/text/visible-lines.ts'
import { CHROME_COLORS } from '../../../renderers/terminal/theme.ts'
import type { Sheet } from '../../wire/capture-contract.ts'

export const windowSheet = (frame: Frame): Sheet => ({
  ...drawScreen(frame),
  theme: frame.theme,
  bodies: frame.sites.map(({ id, body }) => ({ id, body })),
})

/** The sites' bodies one under another, a blank row apart, without the stand-in conversation around them. */
export function sitesSheet(
  frame: Frame,
  sites: SiteFrame[],
  linesOf: (site: SiteFrame) => Line[] = site => siteLines(site, frame),
): Sheet {
  const onScreen = frame.device.graphics ? drawScreen(frame).pictures : []
  const lines: Line[] = []
  const pictures: Sheet['pictures'] = []
  const bodies: Sheet['bodies'] = []
  for (const site of sites) {
    if (lines.length > 0) lines.push([])
    const top = lines.length
    const moved = (rect: Rect): Rect => ({
      ...rect,
      left: rect.left - site.body.left,
      top: rect.top - site.body.top + top,
    })
    const own = onScreen
      .filter(({ visible }) => contains(site.body, { column: visible.left, row: visible.top }))
      .map(picture => ({ ...picture, rect: moved(picture.rect), visible: moved(picture.visible) }))
    pictures.push(...own)
    bodies.push({ id: site.id, body: moved(site.body) })
    lines.push(...visibleLines(linesOf(site)))
    while (own.some(({ visible }) => visible.top + visible.rows > lines.length)) lines.push([])
  }
  return {
    lines,
    pictures,
    bodies,
    columns: Math.max(1, ...sites.map(({ body }) => body.columns)),
    rows: Math.max(1, lines.length),
    theme: frame.theme,
    background: sites[0]?.seat === 'dock' ? CHROME_COLORS.dockFill[frame.theme] : undefined,
  }
}
