import { resolve } from 'node:path'
import { loadMod } from '../../engine/loader/load-mod.ts'
import type { Fault } from '../../engine/protocol/fault.ts'
import type { Frame } from '../../engine/protocol/frame.ts'
import type { LogEntry } from '../../engine/protocol/log.ts'
import type { Outcome } from '../../engine/protocol/outcome.ts'
import { printableJson } from '../../engine/protocol/printable.ts'
import { type LoadedStory, SAMPLE_TRANSCRIPT } from '../../engine/protocol/story.ts'
import type { Surface, Theme } from '../../engine/protocol/surface.ts'
import { capturedSites } from '../../engine/session/captured-sites.ts'
import { playStory } from '../../engine/steps/player.ts'
import type { Grants } from '../../engine/world/world-contract.ts'
import { siteLines } from '../../renderers/terminal/screen/draw-screen.ts'
import { visibleLines } from '../../renderers/terminal/text/visible-lines.ts'
import { chooseStory, type StoryChoice } from '../headless/choose-story.ts'
import { openHeadless, type Headless } from '../headless/open-headless.ts'
import type { Format, PictureFormat } from '../headless/forms/format-names.ts'
import { formatSheet, formatShot, outlineLines } from '../headless/forms/formats.ts'
import { sitesSheet, windowSheet } from '../headless/forms/sheet.ts'

export type RenderOptions = {
  /** The mod's folder. */
  mod: string
  story?: StoryChoice
  /** A conversation to replay before the story's steps. */
  transcript?: string
  surface?: Surface
  theme?: Theme
  format?: Format
  /** Draws the whole window, and not the sites alone. */
  window?: boolean
  grants?: Grants
  onLog?(entry: LogEntry): void
}

export type Rendered = {
  /** Bytes for `png`, and text otherwise. */
  output: string | Buffer
  /** The story's last state. */
  frame: Frame
  /** Each refusal or hook failure on the way, once. */
  faults: Fault[]
  /** Why nothing was drawn, when nothing was. */
  advice: string | undefined
}

function cellsRecord({ frame, events }: Outcome, story: LoadedStory): string {
  const site = capturedSites(frame, story)[0]
  const lines = !site
    ? []
    : frame.surface === 'terminal'
      ? visibleLines(siteLines(site, frame))
      : outlineLines({ frame, sites: [site] })
  return `${printableJson({ lines, body: site?.body, events, refused: site?.fault?.reason })}\n`
}

function draw(
  frame: Frame,
  story: LoadedStory,
  format: PictureFormat,
  isWindow: boolean,
  headless: Headless,
): Promise<string | Buffer> {
  const sites = isWindow ? undefined : capturedSites(frame, story)
  if (frame.surface !== 'terminal') return formatShot({ frame, sites }, format, headless.camera)
  return formatSheet(sites ? sitesSheet(frame, sites) : windowSheet(frame), format)
}

/** Plays one story on one surface, and draws it. */
export async function render(options: RenderOptions): Promise<Rendered> {
  const { transcript, surface = 'terminal', format = 'text', grants, onLog } = options
  const headless = openHeadless()
  try {
    const mod = await loadMod(resolve(options.mod))
    const choice = options.story ?? (transcript === undefined ? undefined : {})
    const chosen = await chooseStory(headless, mod, choice)
    const story =
      transcript === undefined
        ? chosen
        : { ...chosen, transcript: transcript === SAMPLE_TRANSCRIPT ? transcript : resolve(transcript) }
    const theme = options.theme ?? story.themes?.[0] ?? 'dark'

    const faults = new Map<string, Fault>()
    const records: string[] = []
    let frame!: Frame
    for await (const { step, outcome } of playStory({ ...headless, mod, story, surface, theme, grants, onLog })) {
      frame = outcome.frame
      for (const fault of outcome.faults) faults.set(fault.message, fault)
      // A story with no steps still has its last state to show.
      if (format === 'cells' && (step || !story.steps?.length)) records.push(cellsRecord(outcome, story))
    }
    const output =
      format === 'cells' ? records.join('') : await draw(frame, story, format, options.window ?? false, headless)
    const isDrawn = capturedSites(frame, story).length > 0
    const advice = isDrawn ? undefined : (story.advice ?? `The mod drew nothing on ${surface} in this story.`)
    return { output, frame, faults: [...faults.values()], advice }
  } finally {
    await headless.close()
  }
}
