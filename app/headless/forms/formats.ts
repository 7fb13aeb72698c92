import type { Line } from '../../../renderers/terminal/line.ts'
import { linesToAnsi } from '../../../renderers/terminal/output/ansi.ts'
import { linesToText } from '../../../renderers/terminal/output/text.ts'
import type { Camera } from '../browser/camera.ts'
import type { Sheet, Shot } from '../../wire/capture-contract.ts'
import type { PictureFormat } from './format-names.ts'
import { outline } from './outline.ts'
import { playbackOutline, themeOutline } from './theme-outline.ts'

export const PADDING = 8

export async function formatSheet(
  { lines, ...sheet }: Sheet,
  format: PictureFormat,
  scale?: number,
): Promise<string | Buffer> {
  const options = { ...sheet, scale, padding: PADDING }
  switch (format) {
    case 'text':
      return linesToText(lines)
    case 'ansi':
      return linesToAnsi(lines)
    case 'svg':
      return (await import('../../../renderers/terminal/output/svg.ts')).linesToSvg(lines, options)
    case 'png':
      return (await import('../../../renderers/terminal/output/png.ts')).linesToPng(lines, options)
  }
}

/** A graphical surface has no cells, so its text is the outline of its elements. */
export const outlineLines = ({ frame, sites = frame.sites }: Shot): Line[] =>
  [
    ...themeOutline(frame),
    ...sites.flatMap(site => (site.tree ? [...playbackOutline(site), ...outline(site.tree)] : [])),
  ].map(text => [{ text }])

export async function formatShot(shot: Shot, format: PictureFormat, camera: Camera): Promise<string | Buffer> {
  if (format === 'text' || format === 'ansi') return linesToText(outlineLines(shot))
  const png = await camera.capture(shot)
  return format === 'png' ? png : wrapInSvg(png)
}

export function wrapInSvg(png: Buffer): string {
  const size = `width="${png.readUInt32BE(16)}" height="${png.readUInt32BE(20)}"`
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size}><image ${size} href="data:image/png;base64,${png.toString('base64')}"/></svg>\n`
}
