import type { Frame } from '../../engine/protocol/frame.ts'
import type { Outcome } from '../../engine/protocol/outcome.ts'
import { printableJson } from '../../engine/protocol/printable.ts'
import type { Story } from '../../engine/protocol/story.ts'
import { EVIDENCE } from '../../engine/protocol/surface.ts'
import { capturedSites, capturesWindow } from '../../engine/session/captured-sites.ts'
import { drawScreen, siteLines } from '../../renderers/terminal/screen/draw-screen.ts'
import { visibleLines } from '../../renderers/terminal/text/visible-lines.ts'
import { PALETTES } from '../../renderers/terminal/vector/palette.ts'
import type { Camera } from '../headless/browser/camera.ts'
import type { PictureFormat } from '../headless/forms/format-names.ts'
import { formatSheet, formatShot, outlineLines, wrapInSvg } from '../headless/forms/formats.ts'
import { sitesSheet, windowSheet } from '../headless/forms/sheet.ts'
import type { Tile, Tiles } from '../wire/capture-contract.ts'

/** What of a frame is drawn: the story's sites, or the whole window. */
export type Framing = { story: Story; isWindow: boolean }

function contentOf(frame: Frame, { story, isWindow }: Framing, isPicture = true): Tile['content'] {
  const isPainted = capturesWindow(frame, story) && isPicture
  const sites = isWindow || isPainted ? undefined : capturedSites(frame, story)
  if (frame.surface !== 'terminal') return { frame, sites }
  return sites ? sitesSheet(frame, sites) : windowSheet(frame)
}

/** Sites stand in a row, and whole windows two abreast. */
export function tilesOf(frames: Frame[], isWindow: boolean, tileOf: (frame: Frame) => Tile): Tiles {
  const tiles = frames.map(frame => ({
    ...tileOf(frame),
    ...(frames.length > 1 && { heading: { name: frame.surface, note: EVIDENCE[frame.surface] } }),
  }))
  return { theme: frames[0]?.theme ?? 'dark', tiles, across: Math.min(frames.length, isWindow ? 2 : Infinity) }
}

function stillTile(frame: Frame, framing: Framing): Tile {
  const content = contentOf(frame, framing)
  if ('frame' in content) return { content }
  return { content: { ...content, background: content.background ?? PALETTES[frame.theme].background } }
}

/** The texts of several surfaces, each under its name. One that repeats an earlier one only names it. */
function underNames(frames: Frame[], texts: string[]): string {
  if (frames.length === 1) return texts.join('')
  const named = frames.map(({ surface }, index) => {
    const text = texts[index] ?? ''
    const first = texts.indexOf(text)
    const shown = first === index || text.trim() === '' ? text : `as on ${frames[first]?.surface}\n`
    return `── ${surface} (${EVIDENCE[surface]})\n${shown}`
  })
  return named.join('\n')
}

/** One state of a story, on one surface or several. */
export async function drawFrames(
  frames: Frame[],
  framing: Framing,
  format: PictureFormat,
  camera: Camera,
): Promise<string | Buffer> {
  const isPicture = format === 'png' || format === 'svg'
  if (isPicture && frames.length > 1) {
    const { png } = await camera.captureTiles(tilesOf(frames, framing.isWindow, frame => stillTile(frame, framing)))
    return format === 'png' ? png : wrapInSvg(png)
  }
  const outputs = await Promise.all(
    frames.map(frame => {
      const content = contentOf(frame, framing, isPicture)
      return 'frame' in content ? formatShot(content, format, camera) : formatSheet(content, format)
    }),
  )
  return isPicture ? (outputs[0] ?? '') : underNames(frames, outputs.map(String))
}

/** A line of the `cells` format. It names its surface when others share the output. */
export function cellsRecord({ frame, events }: Outcome, { story, isWindow }: Framing, isShared: boolean): string {
  const site = capturedSites(frame, story)[0]
  const lines =
    frame.surface === 'terminal'
      ? visibleLines(isWindow ? drawScreen(frame).lines : site ? siteLines(site, frame) : [])
      : outlineLines({ frame, sites: isWindow ? undefined : site ? [site] : [] })
  const surface = isShared ? frame.surface : undefined
  return `${printableJson({ surface, lines, body: site?.body, events, refused: site?.fault?.reason })}\n`
}
