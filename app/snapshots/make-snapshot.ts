import { type Frame, framesOf, type SiteFrame } from '../../engine/protocol/frame.ts'
import type { Measure } from '../../engine/protocol/metrics.ts'
import type { Mask, Story } from '../../engine/protocol/story.ts'
import { capturedSites, capturesWindow } from '../../engine/session/captured-sites.ts'
import type { Line } from '../../renderers/terminal/line.ts'
import { siteLines } from '../../renderers/terminal/screen/draw-screen.ts'
import { visibleLines } from '../../renderers/terminal/text/visible-lines.ts'
import type { Camera } from '../headless/browser/camera.ts'
import { formatSheet } from '../headless/forms/formats.ts'
import { outline } from '../headless/forms/outline.ts'
import { playbackOutline } from '../headless/forms/theme-outline.ts'
import { sitesSheet } from '../headless/forms/sheet.ts'
import type { Headless } from '../headless/open-headless.ts'
import { labelPng } from './baseline/png-label.ts'
import type { Snapshot } from './judge.ts'
import { type Cover, coverLines, coverOf, maskOfLine } from './masks.ts'
import { boxedGrid } from './text-form/boxed-grid.ts'
import { type Played, snapshotText } from './text-form/snapshot-text.ts'

/** Part of every stamp. Raise it when a release draws the same frame with other pixels: older PNGs are then skipped, not failed. */
const LOOK = 'look 1'

type Covers = Map<SiteFrame, Cover>

async function coversOf(frame: Frame, story: Story, measure: Measure): Promise<Covers> {
  const covers: Covers = new Map()
  for (const shownOn of framesOf(frame)) {
    for (const site of capturedSites(shownOn, story))
      covers.set(site, await coverOf(site, shownOn, story.mask ?? [], measure))
  }
  return covers
}

const sitesOf = ({ sites }: Frame, covers: Covers): SiteFrame[] =>
  [...covers.keys()].filter(site => sites.includes(site))

const coveredLines = (site: SiteFrame, frame: Frame, covers: Covers): Line[] =>
  visibleLines(coverLines(siteLines(site, frame), covers.get(site)?.rects ?? [], site.body))

type Written = { text: string; usedMasks: Set<Mask> }

function textOf(frame: Frame, { mask: masks = [] }: Story, covers: Covers, played: Played[]): Written {
  const usedMasks = new Set([...covers.values()].flatMap(({ used }) => [...used]))
  const isMasked = (line: string): boolean => {
    const mask = maskOfLine(masks, line)
    if (mask) usedMasks.add(mask)
    return mask !== undefined
  }
  const bodyOf = (site: SiteFrame, shownOn: Frame): string[] => {
    if (shownOn.surface === 'terminal') return boxedGrid(coveredLines(site, shownOn, covers), site.body.columns)
    return site.tree ? [...playbackOutline(site), ...outline(site.tree, covers.get(site)?.paths)] : []
  }
  return { text: snapshotText(frame, shownOn => sitesOf(shownOn, covers), bodyOf, played, isMasked), usedMasks }
}

function pictureOf(frame: Frame, story: Story, covers: Covers, camera: Camera): Promise<Buffer> {
  if (frame.surface === 'terminal') {
    const sheet = sitesSheet(frame, sitesOf(frame, covers), site => coveredLines(site, frame, covers))
    return formatSheet(sheet, 'png', 1) as Promise<Buffer>
  }
  // A source place differs with the folder, and with edits that change nothing.
  const placeless = (site: SiteFrame) => ({
    ...site,
    sources: {},
    fault: site.fault && { ...site.fault, place: undefined },
  })
  return camera.capture({
    frame: { ...frame, sites: frame.sites.map(placeless) },
    sites: capturesWindow(frame, story) ? undefined : sitesOf(frame, covers).map(placeless),
    masks: Object.fromEntries(sitesOf(frame, covers).map(site => [site.id, covers.get(site)?.rects ?? []])),
  })
}

/** A snapshot's text alone, which is the same on every machine. */
export const makeSnapshotText = async (
  frame: Frame,
  story: Story,
  measure: Measure,
  played: Played[],
): Promise<string> => textOf(frame, story, await coversOf(frame, story, measure), played).text

export async function makeSnapshot(
  frame: Frame,
  story: Story,
  { camera, measure }: Headless,
  played: Played[],
): Promise<{ snapshot: Snapshot; usedMasks: Set<Mask> }> {
  const covers = await coversOf(frame, story, measure)
  const { text, usedMasks } = textOf(frame, story, covers, played)
  const stamp = async (): Promise<string> => `${frame.surface === 'terminal' ? 'resvg' : await camera.stamp()}, ${LOOK}`
  const draw = async (): Promise<Buffer> => labelPng(await pictureOf(frame, story, covers, camera), await stamp())
  let picture: Promise<Buffer> | undefined
  return { snapshot: { text, stamp, picture: () => (picture ??= draw()) }, usedMasks }
}
