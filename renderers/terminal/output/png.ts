import { type RenderedImage, Resvg } from '@resvg/resvg-js'
import { Problem } from '../../../engine/protocol/problem.ts'
import type { Line } from '../line.ts'
import { linesToSvg, pictureSize, type SvgOptions } from './svg.ts'

export type PngOptions = SvgOptions & {
  /** Pixels for each of the SVG's. The default is 2, which stays sharp on a dense display. */
  scale?: number
}

/** 400 MB of pixels: a terminal of 500 by 380 cells at the default scale. */
const MAX_PIXELS = 100_000_000

export function rasterise(lines: readonly Line[], { scale = 2, ...options }: PngOptions): RenderedImage {
  const { width, height } = pictureSize(lines, options)
  if (width * height * scale ** 2 > MAX_PIXELS) {
    throw new Problem(`A PNG of ${width * scale} by ${height * scale} pixels is too large to draw.`, {
      fix: 'Use fewer columns or rows, or --format svg.',
      exitCode: 2,
    })
  }
  const renderer = new Resvg(linesToSvg(lines, options), {
    fitTo: { mode: 'zoom', value: scale },
    font: { loadSystemFonts: false },
    logLevel: 'off',
  })
  return renderer.render()
}

export const linesToPng = (lines: readonly Line[], options: PngOptions): Buffer => rasterise(lines, options).asPng()
