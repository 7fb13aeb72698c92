import type { Theme } from '../../../engine/protocol/surface.ts'
import type { Line } from '../line.ts'
import { lineWidth } from '../text/lines.ts'
import { CELL_HEIGHT, CELL_WIDTH } from '../vector/cell.ts'
import { PALETTES } from '../vector/palette.ts'
import { type PictureOnScreen, type PixelRect, placePictures } from '../vector/place-pictures.ts'
import { type Letter, traceLines } from '../vector/trace-lines.ts'
import { glyphMarkup } from './glyph-outlines.ts'

export type SvgOptions = {
  theme: Theme
  /** The size of the picture in cells. By default, that of the lines. */
  columns?: number
  rows?: number
  pictures?: readonly PictureOnScreen[]
  /** `#rrggbb` behind cells that have no background. By default, the terminal's own. */
  background?: string
  /** Pixels of background round the cells. */
  padding?: number
}

const FORMAT_VERSION = 1
const MAX_REMEMBERED = 20_000
const markups = new Map<string, string>()

const place = ({ x, y, width, height }: PixelRect): string => `x="${x}" y="${y}" width="${width}" height="${height}"`

/** Each glyph is defined once and used wherever it appears. */
function lettersMarkup(letters: readonly Letter[]): string[] {
  if (markups.size > MAX_REMEMBERED) markups.clear()
  const ids = new Map<string, string>()
  const definitions: string[] = []
  const usesByInk = new Map<string, string>()
  for (const letter of letters) {
    const key = `${letter.bold ? 'b' : '-'}${letter.italic ? 'i' : '-'}${letter.text}`
    if (!markups.has(key)) markups.set(key, glyphMarkup(letter))
    if (!ids.has(key)) {
      ids.set(key, `g${ids.size}`)
      definitions.push(`<g id="${ids.get(key)}">${markups.get(key)}</g>`)
    }
    const use = `<use href="#${ids.get(key)}" x="${letter.x}" y="${letter.y}"/>`
    usesByInk.set(letter.ink, (usesByInk.get(letter.ink) ?? '') + use)
  }
  const groups = Array.from(usesByInk, ([ink, uses]) => `<g fill="${ink}" color="${ink}">${uses}</g>`)
  return ['<defs>', ...definitions, '</defs>', ...groups]
}

export function pictureSize(lines: readonly Line[], options: SvgOptions): { width: number; height: number } {
  const { rows = lines.length, padding = 0 } = options
  const columns = options.columns ?? lines.reduce((widest, line) => Math.max(widest, lineWidth(line)), 0)
  return {
    width: Math.max(columns, 1) * CELL_WIDTH + 2 * padding,
    height: Math.max(rows, 1) * CELL_HEIGHT + 2 * padding,
  }
}

/** A picture that needs no font: every character is an outline. The same lines always give the same bytes. */
export function linesToSvg(lines: readonly Line[], options: SvgOptions): string {
  const { theme, pictures = [], padding = 0, background = PALETTES[theme].background } = options
  const { width, height } = pictureSize(lines, options)
  const letters: Letter[] = []
  const layers = traceLines(lines, { ...PALETTES[theme], background }, letters)
  const viewBox = `${-padding} ${-padding} ${width} ${height}`
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="${viewBox}" data-modstage="${FORMAT_VERSION}">`,
    `<rect ${place({ x: -padding, y: -padding, width, height })} fill="${background}"/>`,
    ...layers.map(
      ({ fill, path, isCrisp }) =>
        `<path fill="${fill}"${isCrisp ? ' shape-rendering="crispEdges"' : ''} d="${path}"/>`,
    ),
    ...placePictures(pictures).map(
      ({ url, clip, image }) =>
        `<svg ${place(clip)}><image ${place(image)} preserveAspectRatio="none" href="${url}"/></svg>`,
    ),
    ...lettersMarkup(letters),
    '</svg>\n',
  ].join('\n')
}
