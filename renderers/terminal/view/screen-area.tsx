import { type ReactNode, useMemo, useState } from 'react'
import type { SiteFrame } from '../../../engine/protocol/frame.ts'
import type { Rect } from '../../../engine/protocol/geometry.ts'
import { overlaps } from '../layout/rects.ts'
import type { Line } from '../line.ts'
import { CELL_HEIGHT } from '../vector/cell.ts'
import type { Palette } from '../vector/palette.ts'
import { type PictureOnScreen, pixelRect, placePictures } from '../vector/place-pictures.ts'
import { traceLines } from '../vector/trace-lines.ts'
import { cropLine } from './crop-line.ts'
import { createRowNumbering } from './number-rows.ts'
import { TextRow } from './text-row.tsx'

export type ScreenCells = {
  lines: readonly Line[]
  /** The lines without the selection's highlight, whose new runs would undo the browser's own selection. */
  textLines?: readonly Line[]
  columns: number
  rows: number
  pictures: readonly PictureOnScreen[]
}
type Props = { screen: ScreenCells; area: Rect; palette: Palette; sites: readonly Pick<SiteFrame, 'id' | 'body'>[] }

/** The rows' box starts afresh after this many, because a browser places text less exactly far from its origin. */
const SHIFT_ROWS = 512

/** A rectangle of the screen. `data-screen` says which, so that a pixel in it can be turned into a cell. */
export function ScreenArea({ screen, area, palette, sites }: Props): ReactNode {
  const { left, top, columns, rows } = area
  const [numberRows] = useState(createRowNumbering)
  const { lines, first, layers } = useMemo(() => {
    const crop = (all: readonly Line[]): Line[] => {
      const whole = all.slice(top, top + rows)
      return columns === screen.columns ? whole : whole.map(line => cropLine(line, left, left + columns))
    }
    const cropped = crop(screen.lines)
    const texts = screen.textLines ? crop(screen.textLines) : cropped
    return { lines: texts, first: numberRows(texts), layers: traceLines(cropped, palette) }
  }, [screen, palette, left, top, columns, rows, numberRows])
  const { x, y, width, height } = pixelRect(area)
  const shift = (((first % SHIFT_ROWS) + SHIFT_ROWS) % SHIFT_ROWS) * CELL_HEIGHT
  const shown = sites.filter(site => overlaps(site.body, area))

  return (
    <div className="terminal-area" data-screen={[left, top, columns, rows].join()} style={{ width, height }}>
      <svg className="terminal-shapes" width={width} height={height} aria-hidden>
        {layers.map(({ fill, path, isCrisp }, index) => (
          <path key={index} fill={fill} d={path} shapeRendering={isCrisp ? 'crispEdges' : undefined} />
        ))}
        {placePictures(screen.pictures).map(({ url, clip, image }, index) => (
          <svg key={index} {...clip} x={clip.x - x} y={clip.y - y}>
            <image {...image} href={url} preserveAspectRatio="none" />
          </svg>
        ))}
      </svg>
      {/* The two cancel out. A row that scrolls keeps its place in this box, so the browser reuses its paint. */}
      <div style={{ paddingTop: shift, translate: `0 ${-shift}px` }}>
        {lines.map((line, row) => (
          <TextRow key={first + row} line={line} palette={palette} />
        ))}
      </div>
      {shown.map(({ id, body }) => {
        const box = pixelRect(body)
        const style = { left: box.x - x, top: box.y - y, width: box.width, height: box.height }
        return <div key={id} className="terminal-site" data-site={id} style={style} />
      })}
    </div>
  )
}
